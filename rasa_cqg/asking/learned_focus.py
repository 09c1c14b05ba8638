"""The focus network leads the dialogue, and a pace keeps it moving to the end of the text."""

from bisect import bisect_left
from collections.abc import Sequence

from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.questions import Question
from rasa_cqg.asking.reading_order import askable_sentences, may_stay, with_room_for_another
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

# The network learnt on passages of about this size, so it reads a longer text a section at a time.
_SECTION_CHARACTERS = 2400
# A dialogue is cut into legs. Each has room for a follow-up, and begins further into the text.
_MIN_LEGS = 5
_QUESTIONS_PER_LEG = 2
_LAST_LEG_CHARACTERS = 800


class LearnedFocus:
    def __init__(self, predictor: FocusPredictor) -> None:
        self._predictor = predictor

    def __call__(self, passage: Passage, asked: Sequence[Question], length: int) -> list[Span]:
        """The sentences to try next, best first."""
        if not (sentences := askable_sentences(passage)):
            return []
        used = {question.evidence for question in asked}
        reached = max((question.evidence.end for question in asked), default=0)
        first = bisect_left(sentences, (max(reached, _pace(sentences, len(asked), length)),))
        # The network may not run far ahead of the pace either, or the text would end too soon.
        limit = _pace(sentences, len(asked) + _QUESTIONS_PER_LEG + 1, length)
        stop = max(first, bisect_left(sentences, (limit,)))
        ahead = [*self._by_chance(passage, sentences[first:stop], asked), *sentences[stop:]]
        # These were passed over, often because they gave no good question.
        behind = [sentence for sentence in sentences[:first] if sentence not in used][::-1]
        # A second question on a sentence comes last, since the learner has just been shown it.
        again = with_room_for_another(asked)
        # Unless the text is running out.
        if len(ahead) < length - len(asked) and may_stay(asked):
            return [again[0], *ahead, *behind, *again[1:]]
        return [*ahead, *behind, *again]

    def _by_chance(
        self, passage: Passage, ahead: list[Span], asked: Sequence[Question]
    ) -> list[Span]:
        """By the network's chance for their chunk, and otherwise in reading order."""
        if not ahead:
            return []
        section = _section(passage, ahead[0], asked)
        chunks = self._predictor.predict(
            passage,
            section,
            [question.as_exchange(passage) for question in asked],
            [question.evidence for question in asked],
        )
        chances = {
            sentence: next(chunk.probability for chunk in chunks if chunk.span.overlaps(sentence))
            for sentence in ahead[: bisect_left(ahead, (section.end,))]
        }
        return sorted(chances, key=lambda sentence: -chances[sentence]) + ahead[len(chances) :]


def _pace(sentences: list[Span], asked: int, length: int) -> int:
    """The offset that the dialogue must have reached after `asked` questions."""
    legs = min(length, max(_MIN_LEGS, length // _QUESTIONS_PER_LEG))
    start, size = sentences[0].start, sentences[-1].end - sentences[0].start
    last_leg = min(size - min(size // legs, _LAST_LEG_CHARACTERS), sentences[-1].start - start)
    return start + last_leg * (asked * legs // length) // max(legs - 1, 1)


def _section(passage: Passage, sentence: Span, asked: Sequence[Question]) -> Span:
    """A stretch that holds `sentence`, and the last evidence if that is near."""
    size, start = len(passage.text), sentence.start
    if size <= _SECTION_CHARACTERS:
        return Span(0, size)
    if asked and 0 < start - asked[-1].evidence.start < _SECTION_CHARACTERS // 2:
        start = asked[-1].evidence.start
    return passage.sentences_around(Span(start, min(size, start + _SECTION_CHARACTERS)))
