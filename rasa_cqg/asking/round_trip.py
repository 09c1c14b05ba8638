"""The check that a question leads a reader back to its answer."""

from dataclasses import replace

from rasa_cqg.asking.checks import Candidate
from rasa_cqg.asking.engines import YesNoEngine
from rasa_cqg.asking.questions import Cue, Question, Style
from rasa_cqg.asking.reader import Reader
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words

# The reader sees the sentences around the evidence too, so a vague question leads it astray.
_CHARACTERS_BEFORE = 120
_CHARACTERS_AFTER = 40
_MIN_CHANCE = 0.6
_MIN_SHARED_WORDS = 0.5
_MIN_VERDICT_CHANCE = 0.9


def as_read(candidate: Candidate, reader: Reader) -> Question | None:
    """With the reader's edges to the answer, or None if it finds another answer."""
    question, passage = candidate.question, candidate.passage
    evidence, answer = question.evidence, question.answer
    nearby = Span(max(0, evidence.start - _CHARACTERS_BEFORE), evidence.end + _CHARACTERS_AFTER)
    found = reader.answer(question.text, passage, passage.sentences_around(nearby))
    if not found or found.probability < _MIN_CHANCE or not isinstance(answer, Span):
        return None
    is_in_evidence = evidence.start <= found.span.start and found.span.end <= evidence.end
    meant, read = content_words(candidate.answer), content_words(found.span.of(passage.text))
    is_same = len(meant & read) >= _MIN_SHARED_WORDS * min(len(meant), len(read))
    if not (is_in_evidence and found.span.overlaps(answer) and is_same):
        return None
    return replace(question, answer=found.span)


def has_its_verdict(candidate: Candidate, engine: YesNoEngine) -> bool:
    """The reader can only point at spans, so the engine answers a yes/no question itself."""
    question = candidate.question
    cue = Cue(passage=candidate.passage, history=[], focus=question.evidence, style=Style.FULL)
    return engine.chance_of(candidate.answer, question.text, cue) >= _MIN_VERDICT_CHANCE
