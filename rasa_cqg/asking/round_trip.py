"""The check that a question leads a reader back to its answer."""

from dataclasses import replace

from rasa_cqg.asking.checks import Candidate
from rasa_cqg.asking.engines import Engine, YesNoEngine
from rasa_cqg.asking.questions import Cue, Style
from rasa_cqg.asking.reader import Reader
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words

# The reader sees the sentences around the evidence too, so a vague question leads it astray.
_CHARACTERS_BEFORE = 120
_CHARACTERS_AFTER = 40
_MIN_CHANCE = 0.6
_MIN_VERDICT_CHANCE = 0.8
_MIN_SHARED_WORDS = 0.5


def confirmed(candidate: Candidate, reader: Reader, engine: Engine) -> Candidate | None:
    """The candidate with the reader's edges to its answer, which fit the question as worded."""
    question, passage = candidate.question, candidate.passage
    evidence, answer = question.evidence, question.answer
    if not isinstance(answer, Span):
        # The reader can only point at spans.
        cue = Cue(passage=passage, history=[], focus=evidence, style=Style.FULL)
        can_tell = isinstance(engine, YesNoEngine)
        is_sure = can_tell and engine.chance_of(answer, question.text, cue) >= _MIN_VERDICT_CHANCE
        return candidate if is_sure else None
    nearby = Span(max(0, evidence.start - _CHARACTERS_BEFORE), evidence.end + _CHARACTERS_AFTER)
    found = reader.answer(question.text, passage, passage.sentences_around(nearby))
    if not found or found.probability < _MIN_CHANCE:
        return None
    is_in_evidence = evidence.start <= found.span.start and found.span.end <= evidence.end
    meant, read = content_words(candidate.answer), content_words(found.span.of(passage.text))
    is_same = len(meant & read) >= _MIN_SHARED_WORDS * min(len(meant), len(read))
    if is_in_evidence and found.span.overlaps(answer) and is_same:
        return replace(candidate, question=replace(question, answer=found.span))
    return None
