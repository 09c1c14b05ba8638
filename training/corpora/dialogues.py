"""Dialogues as every corpus reader returns them, and the split into training and held-out."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from rasa_cqg.asking.questions import Exchange
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import words
from training.errors import TrainingError

HELD_OUT_SHARE = 0.03
_VERDICTS: dict[str, Literal["yes", "no"]] = {"yes": "yes", "no": "no"}


class Rating(IntEnum):
    INVALID = 0
    WEAK = 1
    """Valid, but clumsy or pointless."""
    GOOD = 2


@dataclass(frozen=True)
class Turn:
    turn_id: int
    question: str
    answer: str
    """As a person typed it, so not always in the passage."""
    rationale: Span | None
    is_flagged: bool = False
    """The corpus itself marks the turn as bad."""
    follow_up: str = ""
    """The question again, with a pronoun for something in the turn before."""
    is_clear: bool = True
    """Whether that pronoun has just one meaning."""
    rating: Rating | None = None
    """Of a machine's question."""

    @property
    def verdict(self) -> Literal["yes", "no"] | None:
        return _VERDICTS.get(" ".join(words(self.answer)))


@dataclass(frozen=True)
class Dialogue:
    id: str
    passage: Passage
    turns: tuple[Turn, ...]
    source: str = ""

    def history(self, index: int) -> list[Exchange]:
        return [Exchange(turn.question, turn.answer) for turn in self.turns[:index]]

    @property
    def story_key(self) -> float:
        """A number in [0, 1) that is the same for every copy of a story."""
        letters = "".join(self.passage.text.lower().split())
        return int.from_bytes(hashlib.sha256(letters.encode()).digest()[:6], "big") / 2**48


def split_by_story(dialogues: list[Dialogue]) -> tuple[list[Dialogue], list[Dialogue]]:
    """Training and held-out dialogues. CoQA repeats stories under new ids, so the text decides."""
    keys = [dialogue.story_key for dialogue in dialogues]
    if len(set(keys)) < 2:
        raise TrainingError("Training needs at least two different stories: one is held out.")
    # A small file still gets one story on each side.
    largest = max(keys)
    held_keys = {key for key in keys if key < HELD_OUT_SHARE and key != largest} or {min(keys)}
    keyed = list(zip(dialogues, keys, strict=True))
    return (
        [dialogue for dialogue, key in keyed if key not in held_keys],
        [dialogue for dialogue, key in keyed if key in held_keys],
    )
