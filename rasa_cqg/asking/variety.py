"""How much a dialogue would gain from a question, apart from its being valid."""

from collections.abc import Sequence

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import words

_TURNS_BETWEEN_REASONS = 3
_TURNS_BEFORE_YES_NO = 2
_TURNS_BETWEEN_YES_NO = 4


def wants_a_reason(asked: Sequence[Question]) -> bool:
    return not any(form.asks_for_a_reason(q.text) for q in asked[-_TURNS_BETWEEN_REASONS:])


def wants_yes_no(asked: Sequence[Question]) -> bool:
    recent = asked[-_TURNS_BETWEEN_YES_NO:]
    return len(asked) >= _TURNS_BEFORE_YES_NO and all(isinstance(q.answer, Span) for q in recent)


def bonus(question: Question, asked: Sequence[Question]) -> float:
    """What a certainly valid question gains in rank."""
    whats = [words(earlier.text)[:1] == ["what"] for earlier in (*asked, question)]
    return (
        0.06 * (form.asks_for_a_reason(question.text) and wants_a_reason(asked))
        + 0.25 * (not isinstance(question.answer, Span))
        + 0.25 * bool(question.full_text)
        - 0.05 * (whats[-1] and 2 * sum(whats) > len(whats) > 1)
    )
