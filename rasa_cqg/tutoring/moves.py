"""What a learner can do."""

from dataclasses import dataclass
from enum import Enum, auto

from rasa_cqg.asking.questions import Kind


class Command(Enum):
    GREET = auto()
    HELP = auto()
    HINT = auto()
    SKIP = auto()
    REPEAT = auto()
    WHY = auto()
    SHOW_TEXT = auto()
    SCORE = auto()
    STOP = auto()
    GO_ON = auto()
    REVIEW = auto()
    I_WAS_RIGHT = auto()
    BAD_QUESTION = auto()
    """Does not say whether it means the open question or the last one."""
    BAD_OPEN_QUESTION = auto()
    BAD_LAST_QUESTION = auto()
    SWITCH_TEXT = auto()
    KEEP_TEXT = auto()
    UNDO = auto()
    RESTART = auto()
    """The conversation is about to be forgotten."""
    UNKNOWN = auto()
    """Written like a command, as `/something` is, but none of ours."""


@dataclass(frozen=True)
class Reply:
    text: str


@dataclass(frozen=True)
class Ask:
    """The learner's own question about the text."""

    question: str


@dataclass(frozen=True)
class Bring:
    """Gives a text, or names one in the library."""

    message: str
    otherwise: Command | None = None
    """What the message means if it does neither."""


@dataclass(frozen=True)
class Request:
    """Asks for questions, as "quiz me" and "ask me 3 why questions about bees" do."""

    topic: str = ""
    kind: Kind | None = None
    length: int | None = None
    more: bool = False
    """On the same text, on top of those asked."""


Move = Command | Reply | Ask | Bring | Request
