"""Makes the weights and the language model of the `viet` OCR engine."""
