"""Changes to the exams' tables, applied in order. A released one is never edited."""
