"""Work on page pictures."""
