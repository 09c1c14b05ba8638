"""Finding an answer and its evidence in a passage, when edits may have made the offsets stale."""

import re
from functools import cached_property

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words


class Locator:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage

    def occurrences(self, answer: str) -> list[Span]:
        """As whole words, whatever the case, the spacing and the style of quotes."""
        words = re.sub("['‘’]", "['‘’]", r"\s+".join(map(re.escape, answer.split())))
        words = re.sub('["“”]', '["“”]', words)
        pattern = rf"(?<!\w)(?<!\d[.,]){words}(?!\w|[.,]\d)"
        return [Span(*found.span()) for found in re.finditer(pattern, self._passage.text, re.I)]

    def evidence(self, asked: str, answers: list[Span], given: Span | None) -> Span | None:
        """The sentences that settle `asked`, a question with its answer, which lies at `answers`.

        Offsets that still mark whole sentences are trusted, unless the answer is clearly
        elsewhere. Otherwise they only break ties.
        """
        wanted, text = content_words(asked), self._passage.text

        def shared(span: Span) -> int:
            return len(wanted & content_words(span.of(text)))

        candidates = [self._passage.sentences_around(answer) for answer in answers]
        if given and self._marks_sentences(given):
            if any(map(given.overlaps, answers)) or (shared(given) and not answers):
                return given
            candidates += [given] if answers else []
        candidates = candidates or [span for span, words in self._sentences if words & wanted]
        near = given.start if given else 0
        return max(candidates, key=lambda s: (shared(s), -abs(s.start - near)), default=None)

    def _marks_sentences(self, span: Span) -> bool:
        is_inside = span.start < span.end <= len(self._passage.text)
        is_whole = is_inside and self._passage.sentences_around(span) == span
        return is_whole and bool(span.of(self._passage.text).strip())

    @cached_property
    def _sentences(self) -> list[tuple[Span, set[str]]]:
        text = self._passage.text
        return [(span, content_words(span.of(text))) for span in self._passage.sentences]
