"""What an engine is given, and what a learner is asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

# How many earlier turns an engine sees.
HISTORY_TURNS = 3
# How many questions a quiz has, if its text allows.
DEFAULT_LENGTH = 10

Answer = Span | Literal["yes", "no"]


class Kind(str, Enum):
    """A question pattern that a person can ask for. It is a forced start of the question."""

    ANY = "any"
    WHO = "who"
    WHAT = "what"
    WHEN = "when"
    WHERE = "where"
    WHY = "why"
    HOW = "how"

    @property
    def opening(self) -> str:
        return "" if self is Kind.ANY else self.value.capitalize()


class Style(Enum):
    """How a question is worded. An engine that has learnt only one style ignores it."""

    COQA = "coqa"
    """As CoQA's askers wrote, often in fragments. Wording scores are measured in this style."""
    FULL = "full"
    """It names what it is about, so it needs no earlier turn."""
    FOLLOW_UP = "follow-up"
    """A whole sentence, with a pronoun that points to an earlier turn."""


class Exchange(NamedTuple):
    """An earlier question with its right answer, never the learner's reply."""

    question: str
    answer: str


@dataclass(frozen=True)
class Question:
    text: str
    answer: Answer
    evidence: Span
    """Empty only for a teacher's question that no sentence bears on."""
    full_text: str = ""
    """The same question without its pronoun, where `text` leans on the turn before it."""
    written_answer: str = ""
    """A teacher's wording of the answer. Where the text lacks it, `answer` is an empty span."""

    @property
    def standalone(self) -> "Question":
        """Worded to make sense in any order."""
        return replace(self, text=self.full_text or self.text, full_text="")

    @property
    def answer_place(self) -> Span | None:
        """None for a yes or no, and for words that the text lacks."""
        return self.answer if isinstance(self.answer, Span) and not self.answer.is_empty else None

    def answer_text(self, passage: Passage) -> str:
        if isinstance(self.answer, Span):
            return self.written_answer or self.answer.of(passage.text)
        return self.answer

    def as_exchange(self, passage: Passage) -> Exchange:
        return Exchange(self.text, self.answer_text(passage))


class Plan(NamedTuple):
    """What a dialogue should be like."""

    length: int = DEFAULT_LENGTH
    kind: Kind = Kind.ANY
    standalone: bool = False
    """No question leans on the one before it."""
    seed: int = 0
    earlier: tuple[Question, ...] = ()
    """The questions of earlier rounds on the same text, which are not asked again."""


@dataclass(frozen=True, kw_only=True)
class Cue:
    """All that an engine knows when it words one question."""

    passage: Passage
    history: Sequence[Exchange]
    focus: Span
    """The whole sentences to ask about."""
    rationale: Span | None = None
    """The part of the focus that settles the question, where that is known."""
    answer: Answer | None = None
    """Without one, the engine chooses its own."""
    style: Style = Style.COQA
    opening: str = ""
    """Words that the question must start with."""

    @property
    def answer_span(self) -> Span | None:
        return self.answer if isinstance(self.answer, Span) else None
