"""How the `focus` model is trained and scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import torch

from rasa_cqg.asking.focus_inputs import ChunkedText, focus_inputs, token_span
from rasa_cqg.asking.focus_networks import focus_network
from rasa_cqg.asking.focus_settings import FocusSettings
from rasa_cqg.model_folders import ModelFolder
from training.arrays import Example
from training.corpora.dialogues import Dialogue
from training.errors import TrainingError
from training.focus.loss import FocusLoss
from training.focus.targets import focus_targets

if TYPE_CHECKING:
    from training.evaluate import Report


@dataclass(frozen=True)
class FocusTask:
    Settings: ClassVar = FocusSettings
    example_settings: ClassVar = ("base_model", "base_revision", "chunks")
    settings: FocusSettings

    @property
    def description(self) -> str:
        return (
            "The focus network of Nakanishi, Kobayashi and Hayashi, over frozen word vectors from "
            f"`{self.settings.base_model}`. From a passage, the earlier turns and where their "
            f"evidence was, it picks which of {self.settings.chunks} chunks to ask about next."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        tokenizer = self.settings.word_vectors().tokenizer
        for dialogue in dialogues:
            if not (targets := list(focus_targets([dialogue], self.settings.chunks))):
                continue
            text = ChunkedText.read(tokenizer, dialogue.passage, targets[0].chunks)
            for target in targets:
                rationale = token_span(text.tokens, target.rationale)
                if rationale.start < rationale.end and not target.turn.is_flagged:
                    inputs = focus_inputs(tokenizer, text, target.history, target.evidence)
                    yield {**inputs, "rationale": rationale}

    def network(self, *, frozen_dtype: torch.dtype) -> FocusLoss:
        return FocusLoss(focus_network(self.settings), self.settings.token_loss_weight)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.focus.evaluate import evaluate_focus  # Needs libraries that training lacks.

        if given is not None:
            raise TrainingError("The focus model has one setting: leave out --given.")
        return evaluate_focus(folder, dialogues)
