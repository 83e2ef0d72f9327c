"""Model catalogue, downloads and conversion, and the files that ship with Yoten."""
