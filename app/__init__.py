"""The application: pipeline, translation, library, exports, command line and window."""
