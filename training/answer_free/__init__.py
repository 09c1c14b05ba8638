"""The wording step of the answer-free framework."""
