"""Changes to the account tables, applied in order. A released one is never edited."""
