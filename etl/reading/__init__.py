"""Pages, lines and words, and the contract of the steps that read them."""
