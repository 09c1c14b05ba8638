"""Judging a reply against the answer to a question."""
