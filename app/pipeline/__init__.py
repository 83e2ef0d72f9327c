"""Wire recognition, selection and translation to threads, and report through one stream of events."""
