"""The dialogue evaluation: what a user sees. docs/evaluation.md gives the method."""
