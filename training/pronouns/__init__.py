"""The model that rates a follow-up's pronoun."""
