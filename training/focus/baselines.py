"""One-line rules that the focus network has to beat. Both start at the first chunk."""

from bisect import bisect_right

from rasa_cqg.passages.chunks import split_words
from rasa_cqg.passages.spans import Span
from training.focus.targets import FocusTarget

_WORDS_AHEAD = 5


def middle_of_last_rationale(target: FocusTarget) -> int:
    last = _last_rationale(target)
    return _index_at(target.chunks, (last.start + last.end) // 2) if last else 0


def just_past_last_rationale(target: FocusTarget) -> int:
    if not (last := _last_rationale(target)):
        return 0
    words = split_words(target.dialogue.passage.text)
    ahead = min(_index_at(words, last.end - 1) + _WORDS_AHEAD, len(words) - 1)
    return _index_at(target.chunks, words[ahead].start)


def _last_rationale(target: FocusTarget) -> Span | None:
    return next(filter(None, reversed(target.evidence)), None)


def _index_at(spans: list[Span], character: int) -> int:
    return bisect_right(spans, character, key=lambda span: span.start) - 1
