"""How the `t5` model is trained and scored."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import torch

from rasa_cqg.asking.engines import load_engine
from rasa_cqg.asking.t5_prompt import ASK, T5Prompter
from rasa_cqg.asking.tokens import END
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_file
from training.arrays import Example
from training.card import named_base
from training.corpora.dialogues import Dialogue
from training.folders import named_folder
from training.t5.lessons import Asking, Verdict, lessons
from training.t5.network import AdaptedT5
from training.t5.settings import T5Settings
from training.t5.teacher import taught_lessons

if TYPE_CHECKING:
    from training.evaluate import Report


@dataclass(frozen=True)
class T5Task:
    Settings: ClassVar = T5Settings
    example_settings: ClassVar = (
        *("base_model", "base_revision", "min_answer_f1"),
        *("coqa_style_share", "clear_style_share", "verdict_share", "draws"),
    )
    settings: T5Settings

    @property
    def teachers(self) -> list[ModelFolder]:
        return [named_folder("t5", Path(path)) for path in [self.settings.teacher] if path]

    @property
    def description(self) -> str:
        base = named_base(self.settings.base_model, self.settings.base_revision)
        for part in ("encoder", "decoder"):
            if kept := getattr(self.settings, f"{part}_blocks"):
                base += f", with {len(kept)} of its {part}'s blocks"
        return (
            f"A rank-{self.settings.lora_rank} LoRA adapter for {base}. "
            "From a sentence, an answer in it and the last three turns, it writes a question: "
            "in CoQA's style, in full, or as a follow-up. It also answers yes/no questions."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        settings = self.settings
        prompter = T5Prompter(
            pretrained_file(settings.base_model, settings.base_revision, "tokenizer.json")
        )
        chance = random.Random(0)
        courses: list[Iterable[Asking | Verdict]] = [
            lessons(dialogue, chance, settings) for dialogue in dialogues * settings.draws
        ]
        if settings.teacher:
            courses.append(taught_lessons(Path(settings.teacher), dialogues))
        for lesson in chain.from_iterable(courses):
            if example := _example(prompter, lesson):
                yield example

    def network(self, *, frozen_dtype: torch.dtype) -> AdaptedT5:
        return AdaptedT5(self.settings, frozen_dtype=frozen_dtype)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.evaluate import evaluate_engine  # Needs spaCy, which training does not.

        return evaluate_engine(load_engine("t5", folder), dialogues, given or "answer")


def _example(prompter: T5Prompter, lesson: Asking | Verdict) -> Example | None:
    chosen: list[int] = []
    if isinstance(lesson, Verdict):
        source = prompter.verdict_source(lesson.cue, lesson.question)
        written = prompter.encode(lesson.verdict)
    else:
        prompt = prompter.prompt(lesson.cue)
        source, written = prompt.source, prompter.question_ids(lesson.question)
        if lesson.target and not lesson.cue.answer:
            if not (answer := prompt.answer_ids(lesson.target.answer)):
                return None
            chosen = [*answer, ASK]
    target = [*chosen, *written, END]
    is_opening = [index == len(chosen) for index in range(len(target))]
    return {"source": source, "target": target, "is_opening": is_opening}
