"""The check that a question leads a reader back to its answer, and how sure that makes us."""

import math
from dataclasses import replace
from typing import NamedTuple

from rasa_cqg.asking.checks import Candidate
from rasa_cqg.asking.engines import YesNoEngine
from rasa_cqg.asking.questions import Cue, Style
from rasa_cqg.asking.reader import Reader
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words

# The reader sees the sentences around the evidence too, so a vague question leads it astray.
_CHARACTERS_BEFORE = 120
_CHARACTERS_AFTER = 40
_MIN_CHANCE = 0.6
_MIN_SHARED_WORDS = 0.5
_MIN_VERDICT_CHANCE = 0.9


class Confirmed(NamedTuple):
    candidate: Candidate
    confidence: float
    """The estimated chance that the question is valid. docs/questions.md gives its source."""


def confirmed_span(candidate: Candidate, fluency: float, reader: Reader) -> Confirmed | None:
    """With the reader's edges to the answer, which fit the question as it is worded."""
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
    as_read = replace(candidate, question=replace(question, answer=found.span))
    return Confirmed(as_read, _confidence(fluency, found.over_none, found.over_rival))


def confirmed_verdict(
    candidate: Candidate, fluency: float, engine: YesNoEngine
) -> Confirmed | None:
    """The reader can only point at spans, so the engine answers a yes/no question itself."""
    question = candidate.question
    cue = Cue(passage=candidate.passage, history=[], focus=question.evidence, style=Style.FULL)
    chance = engine.chance_of(candidate.answer, question.text, cue)
    return Confirmed(candidate, fluency * chance) if chance >= _MIN_VERDICT_CHANCE else None


def highest_confidence(fluency: float) -> float:
    """With margins that the reader seldom exceeds."""
    return _confidence(fluency, over_none=17, over_rival=20)


def _confidence(fluency: float, over_none: float, over_rival: float) -> float:
    odds = math.exp(0.34 + 0.132 * over_none + 0.048 * over_rival) * fluency**5.95
    return float(odds / (1 + odds))
