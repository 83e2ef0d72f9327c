"""Every lecture, kept on this computer and searchable."""
