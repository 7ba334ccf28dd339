"""Changes to the crawler's table, applied in order. A released one is never edited."""
