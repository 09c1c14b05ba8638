"""How the `t5` model is trained and scored."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import torch

from rasa_cqg.asking.engines import load_engine
from rasa_cqg.asking.t5_prompt import T5Prompter
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_file
from training.arrays import Example
from training.corpora.dialogues import Dialogue
from training.corpora.targets import span_targets
from training.t5.network import AdaptedT5
from training.t5.settings import T5Settings

if TYPE_CHECKING:
    from training.evaluate import Report

# (rationale marked, answer marked): share of examples. One model then serves with or without them.
_MARKS = {(True, True): 0.35, (False, True): 0.15, (True, False): 0.1, (False, False): 0.4}


@dataclass(frozen=True)
class T5Task:
    Settings: ClassVar = T5Settings
    settings: T5Settings

    @property
    def description(self) -> str:
        revision = self.settings.base_revision
        return (
            f"A rank-{self.settings.lora_rank} LoRA adapter for `{self.settings.base_model}`"
            + (f" at revision `{revision}`" if revision else "")
            + ". From a sentence and the last three turns, it writes an answer and its question."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        settings = self.settings
        prompter = T5Prompter(
            pretrained_file(settings.base_model, settings.base_revision, "tokenizer.json")
        )
        chance = random.Random(0)
        for target in span_targets(dialogues):
            if target.turn.is_flagged or target.answer_f1 < settings.min_answer_f1:
                continue
            [(with_rationale, with_answer)] = chance.choices(list(_MARKS), list(_MARKS.values()))
            prompt = prompter.prompt(
                target.cue(with_rationale=with_rationale, with_answer=with_answer)
            )
            if any(token.overlaps(target.answer) for token in prompt.focus_offsets):
                question = _tidied(target.turn.question)
                yield {
                    "source": prompt.source,
                    "target": prompter.target(prompt, target.answer, question),
                }

    def network(self, *, frozen_dtype: torch.dtype) -> AdaptedT5:
        return AdaptedT5(self.settings, frozen_dtype=frozen_dtype)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.evaluate import evaluate_engine  # Needs spaCy, which training does not.

        return evaluate_engine(load_engine("t5", folder), dialogues, given or "answer")


def _tidied(question: str) -> str:
    """CoQA's askers often left out the capital or the question mark."""
    question = question.lower() if question.isupper() else question
    return question[:1].upper() + question[1:].rstrip(" ?./") + "?"
