"""The head that chooses answer spans."""
