"""File formats: what a file really is, and what is in it."""
