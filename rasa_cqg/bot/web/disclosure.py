"""What may be shown of a closed question while another is open."""

from dataclasses import dataclass

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.secrecy import gives_away, holds_answer


@dataclass(frozen=True)
class Disclosure:
    answer: str | None
    """None where it is the open question's answer too, as in a review."""
    answer_span: Span | None
    evidence: Span | None


def disclosure(question: Question, passage: Passage, secret: Question | None) -> Disclosure:
    """`secret` is the question that is open on the same passage."""
    answer = question.answer_text(passage)
    span = _located(question.answer) if isinstance(question.answer, Span) else None
    evidence = _located(question.evidence)
    if secret is None:
        return Disclosure(answer, span, evidence)
    is_same = question.standalone.text == secret.standalone.text
    if is_same or holds_answer(answer, secret, passage):
        return Disclosure(None, None, None)
    if span and isinstance(secret.answer, Span) and span.overlaps(secret.answer):
        return Disclosure(None, None, None)
    hidden = _located(secret.evidence)
    if evidence and hidden and (evidence.overlaps(hidden) or gives_away(evidence, secret, passage)):
        # The answer that was just shown can still light up, unless it spans the whole sentence.
        return Disclosure(answer, None if span == hidden else span, None)
    return Disclosure(answer, span, evidence)


def _located(span: Span) -> Span | None:
    """A teacher's answer or evidence may have no place in the text."""
    return span if span.start < span.end else None
