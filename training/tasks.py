"""The models that can be trained, and what each must provide."""

import pkgutil
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

if TYPE_CHECKING:
    import torch

    from rasa_cqg.model_folders import ModelFolder
    from training.arrays import Example
    from training.corpora.dialogues import Dialogue
    from training.evaluate import Report

# Imported on use, so that `--help` is quick and one model never needs another's libraries.
TASKS = {
    "t5": "training.t5.task:T5Task",
    "answers": "training.answers.task:AnswersTask",
    "critic": "training.critic.task:CriticTask",
    "pronouns": "training.pronouns.task:PronounsTask",
    "ccnet": "training.ccnet.task:CcnetTask",
    "answer-free": "training.answer_free.task:AnswerFreeTask",
    "focus": "training.focus.task:FocusTask",
    "pattern": "training.pattern.task:PatternTask",
}


class Task(Protocol):
    Settings: ClassVar[Any]
    """The dataclass that the run file's `model` section fills."""

    def __init__(self, settings: Any) -> None: ...

    @property
    def settings(self) -> Any: ...

    @property
    def description(self) -> str:
        """The opening of the model's card."""

    def examples(self, dialogues: "list[Dialogue]") -> "Iterable[Example]": ...

    def network(self, *, frozen_dtype: "torch.dtype") -> "torch.nn.Module":
        """A module that takes a batch of `examples` and returns its mean loss."""

    def evaluate(
        self, folder: "ModelFolder", dialogues: "list[Dialogue]", given: str | None
    ) -> "Report":
        """Scores the model in `folder`. `given` is `--given`, or None for the usual setting."""


def task_class(name: str) -> type[Task]:
    found: type[Task] = pkgutil.resolve_name(TASKS[name])
    return found
