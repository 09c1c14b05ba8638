"""A text together with its sentences."""

import hashlib
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from rasa_cqg.passages.sentences import split_sentences
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.unread import notice_in


@dataclass(frozen=True)
class Passage:
    """Every offset in the project points into `text`."""

    text: str

    @cached_property
    def sentences(self) -> list[Span]:
        return split_sentences(self.text)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode(errors="surrogatepass")).hexdigest()

    @property
    def notice(self) -> str:
        """Which pages of its file were not read, if any were not."""
        return notice_in(self.text)

    def sentences_around(self, span: Span) -> Span:
        """`span`, widened to whole sentences."""
        first = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.end)
        stop = bisect_left(self.sentences, span.end, key=lambda sentence: sentence.start)
        if first >= stop:
            return span
        return Span(self.sentences[first].start, self.sentences[stop - 1].end)
