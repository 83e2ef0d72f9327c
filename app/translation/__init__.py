"""English to Japanese."""
