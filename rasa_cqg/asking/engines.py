"""What an engine does, and the engines there are."""

import pkgutil
from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from rasa_cqg.asking.questions import Answer, Cue
from rasa_cqg.errors import CqgError
from rasa_cqg.model_folders import ModelFolder

DEFAULT_ENGINE = "t5"
# Imported on use, so that one engine never loads another's libraries.
ENGINES = {
    "t5": "rasa_cqg.asking.t5_engine:T5Engine",
    "ccnet": "rasa_cqg.asking.ccnet_engine:CcnetEngine",
}
# Barring these leaves the whole beam to questions that name their subject.
BARRED_IN_FULL = ("he", "she", "they", "this", "these")


class Draft(NamedTuple):
    """A question that has not been checked yet."""

    question: str
    answer: Answer | None
    """None where the engine named an answer that is not in the focus."""
    fluency: float
    """The geometric mean of its tokens' probabilities."""


class Engine(Protocol):
    def draft(self, cues: Sequence[Cue], *, count: int = 1) -> list[list[Draft]]:
        """For each cue, `count` drafts, the likeliest first."""


@runtime_checkable
class YesNoEngine(Protocol):
    """An engine that also takes cues whose answer is yes or no."""

    def chance_of(self, verdict: str, question: str, cue: Cue) -> float:
        """How likely it is that the cue's focus answers `question` with `verdict`."""


def load_engine(name: str, folder: ModelFolder | None = None) -> Engine:
    if name not in ENGINES:
        raise CqgError(f"There is no engine called {name}. Choose from: {', '.join(ENGINES)}.")
    engine: Engine = pkgutil.resolve_name(ENGINES[name])(folder or ModelFolder.find(name))
    return engine
