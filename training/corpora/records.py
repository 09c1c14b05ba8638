"""Checked access to JSON records, with errors that say where the fault is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from rasa_cqg.passages.spans import Span

T = TypeVar("T")


def field(record: Any, name: str, kind: type[T]) -> T:
    if not isinstance(record, dict) or name not in record:
        raise ValueError(f'"{name}" is missing')
    value = record[name]
    if not isinstance(value, kind):
        raise ValueError(f'"{name}" should be {kind.__name__}, not {type(value).__name__}')
    return value


def name_of(record: Any, place: object) -> object:
    """The record's id, or where it stands if it has none."""
    return record.get("id", place) if isinstance(record, dict) else place


def span_in(text: str, start: int, end: int) -> Span | None:
    """The span without white space at its ends, or None where nothing is left."""
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"the span {start}-{end} is outside the text's {len(text)} characters")
    span = Span(start, end).stripped(text)
    return span if span.start < span.end else None


@contextmanager
def naming_errors(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
