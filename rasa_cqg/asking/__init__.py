"""Choosing what to ask about, and wording the question."""
