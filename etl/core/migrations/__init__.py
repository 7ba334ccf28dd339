"""Changes to the framework's tables, applied in order. A released one is never edited."""
