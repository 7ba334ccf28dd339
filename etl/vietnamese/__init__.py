"""Vietnamese text: spelling, accents and legacy encodings."""
