"""Text and subtitle files, read as people save them."""
