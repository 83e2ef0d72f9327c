"""Subtitle files, plain text, JSON and lecture notes from a transcript."""
