"""What the grader can say about a reply."""

from enum import Enum


class Verdict(str, Enum):
    CORRECT = "correct"
    PARTIAL = "partial"
    """Part of the answer, and nothing wrong: the learner can be asked for the rest."""
    INCORRECT = "incorrect"
