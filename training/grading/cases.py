"""A labelled reply as the grader's models meet it."""

from rasa_cqg.grading.comparison import Comparison, comparisons
from rasa_cqg.grading.lists import listed_items
from rasa_cqg.grading.pasting import is_pasted
from rasa_cqg.grading.rules import by_rules
from training.grading.replies import Reply


def closest_case(reply: Reply) -> Comparison | None:
    cases = comparisons(reply.question, reply.references, reply.text, reply.evidence)
    return cases[0] if cases and cases[0].reply.words else None


def open_case(reply: Reply) -> Comparison | None:
    """None for a reply that is settled before any model sees it as a whole."""
    if is_pasted(reply.text, reply.references, reply.evidence):
        return None
    case = closest_case(reply)
    return None if not case or by_rules(case) or listed_items(case) else case
