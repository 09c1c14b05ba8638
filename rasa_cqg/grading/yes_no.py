"""Replies to a question whose answer is yes or no."""

import re

from rasa_cqg.asking.encoders import Entailment
from rasa_cqg.asking.question_form import asks_for_a_span, is_yes_no
from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.phrases import Phrase
from rasa_cqg.grading.verdicts import Verdict

_YES = re.compile(r"y+(?:e+s+|e+a+h*|[eu]+p+|a+h*)?|true")
_NO = re.compile(r"n+(?:o+|o+pe|a+h+)?|false")
_UNDECIDED = re.compile(r"\b(?:no (?:idea|clue)|not (?:sure|know)|yes (?:or |and |, )?no$)")
# In log odds: how much better the reply must fit one answer than the other.
_MARGIN = 2.0


def wants_yes_or_no(case: Comparison) -> bool:
    """An answer such as "no rain" is for another kind of question."""
    first, *rest = case.answer.words
    question = str(case.question)
    is_polar = not rest or is_yes_no(question) or (rest[0] == "," and not asks_for_a_span(question))
    return first in ("yes", "no") and is_polar and case.has_short_answer


def grade_yes_no(case: Comparison, entailment: Entailment) -> Verdict:
    is_right = _says_yes(case, entailment) == (case.answer.words[0] == "yes")
    return Verdict.CORRECT if is_right else Verdict.INCORRECT


def _says_yes(case: Comparison, entailment: Entailment) -> bool | None:
    """None where the reply says neither."""
    words = case.reply.words
    if not words or words == case.question.words or _UNDECIDED.search(" ".join(words)):
        return None
    openings = {_opening(part) for part in case.reply.split("or")}
    if {True, False} <= openings:
        return None
    if (opening := _opening(case.reply)) is not None:
        return opening
    yes, no = (entailment(case.said, case.exchange(word)).log_odds for word in ("yes", "no"))
    return yes > no if max(yes, no) > 0 and abs(yes - no) > _MARGIN else None


def _opening(reply: Phrase) -> bool | None:
    if _YES.fullmatch(reply.words[0]):
        return True
    return False if _NO.fullmatch(reply.words[0]) else None
