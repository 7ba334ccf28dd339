"""Changes to the gateway's tables, applied in order. A released one is never edited."""
