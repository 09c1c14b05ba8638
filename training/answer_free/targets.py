"""CCNet's targets, each with the chunks of its passage."""

from collections.abc import Iterable
from functools import lru_cache

from rasa_cqg.passages.chunks import split_chunks
from training.corpora.targets import Target
from training.focus.targets import FocusTarget


def with_chunks(targets: Iterable[Target], count: int) -> list[FocusTarget]:
    chunks_of = lru_cache(maxsize=1)(split_chunks)  # A dialogue's turns come together.
    return [
        FocusTarget(t.dialogue, t.index, t.rationale, chunks_of(t.dialogue.passage.text, count))
        for t in targets
    ]
