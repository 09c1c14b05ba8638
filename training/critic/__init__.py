"""The model that rates a question."""
