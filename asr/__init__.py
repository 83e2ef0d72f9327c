"""Audio in, sentences out."""
