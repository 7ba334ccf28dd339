"""The `viet` OCR engine."""
