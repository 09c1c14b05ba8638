"""Many texts, and long ones, from a few that nothing was tuned on."""

from collections.abc import Sequence
from itertools import cycle, islice


def different_texts(texts: Sequence[str], count: int) -> list[str]:
    """With too few texts, their paragraphs are put in other orders, so no question is shared."""
    split = [text.split("\n\n") for text in texts]
    orders = (
        "\n\n".join((parts[first:] + parts[:first])[::step])
        for step in (1, -1)
        for first in range(max(map(len, split)))
        for parts in split
    )
    if len(found := list(dict.fromkeys(orders))) < count:
        raise SystemExit(f"These files give {len(found)} different texts, of {count}. Add more.")
    return found[:count]


def book(texts: Sequence[str], words: int) -> str:
    """The texts over and over, from the first."""
    mean_words = sum(len(text.split()) for text in texts) // len(texts)
    return "\n\n".join(islice(cycle(texts), words // mean_words))
