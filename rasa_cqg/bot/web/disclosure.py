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
    answer, span = question.answer_text(passage), question.answer_place
    evidence = None if question.evidence.is_empty else question.evidence
    if secret is None:
        return Disclosure(answer, span, evidence)
    is_same = question.standalone.text == secret.standalone.text
    if is_same or holds_answer(answer, secret, passage):
        return Disclosure(None, None, None)
    if span and secret.answer_place and span.overlaps(secret.answer_place):
        return Disclosure(None, None, None)
    if evidence and (evidence.overlaps(secret.evidence) or gives_away(evidence, secret, passage)):
        # The answer that was just shown can still light up, unless it spans the whole sentence.
        return Disclosure(answer, None if span == secret.evidence else span, None)
    return Disclosure(answer, span, evidence)
