"""What a learner can do."""

from dataclasses import dataclass
from enum import Enum


class Command(Enum):
    SKIP = "skip"
    REPEAT = "repeat"
    STOP = "stop"
    HELP = "help"


@dataclass(frozen=True)
class Greet:
    """Asks what there is to be quizzed on."""


@dataclass(frozen=True)
class Begin:
    """Gives a text, or names one in the library."""

    message: str


@dataclass(frozen=True)
class Reply:
    text: str


Move = Greet | Begin | Reply | Command
