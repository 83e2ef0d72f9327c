"""Course glossaries: their terms, their files, and the terms found on slides."""
