"""Readers of question-answer corpora."""
