"""One verdict, on replies that the grader was not tuned on."""

from benchmarks.timing import timed
from rasa_cqg.grading.grader import Grader
from training.grading.evaluate import KINDS
from training.grading.replies import read_replies


def time_grading() -> list[float]:
    """Seconds for each reply."""
    grader = Grader.load()
    grader.grade("What opened in 1905?", ["the museum"], "an art gallery")  # Warms it up.
    return [
        timed(grader.grade, reply.question, reply.references, reply.text, reply.evidence)[0]
        for reply in read_replies(KINDS)
    ]
