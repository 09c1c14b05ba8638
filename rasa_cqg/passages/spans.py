"""Character ranges in a passage."""

from typing import NamedTuple


class Span(NamedTuple):
    """The characters `text[start:end]`."""

    start: int
    end: int

    @property
    def is_empty(self) -> bool:
        return self.start >= self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def stripped(self, text: str) -> "Span":
        """The same range without white space at its ends."""
        covered = self.of(text)
        start = self.end - len(covered.lstrip())
        return Span(start, start + len(covered.strip()))
