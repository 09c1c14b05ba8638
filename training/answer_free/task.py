"""How the `answer-free` model is trained and scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import torch

from rasa_cqg.asking.answer_free import Pattern, Prompt, source_tokens
from rasa_cqg.asking.focus_settings import TREC_TRAINING
from rasa_cqg.asking.wording import word_vectors
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.answer_free import AnswerFreeNetwork
from rasa_cqg.networks.wording_settings import AnswerFreeSettings
from training.answer_free.targets import with_chunks
from training.arrays import Example
from training.corpora.dialogues import Dialogue
from training.corpora.targets import span_targets
from training.pattern.classes import class_counts
from training.pattern.sets import PatternSet
from training.question_text import question_tokens, with_names_capitalised

if TYPE_CHECKING:
    from training.evaluate import Report


@dataclass(frozen=True)
class AnswerFreeTask:
    Settings: ClassVar = AnswerFreeSettings
    example_settings: ClassVar = ("base_model", "base_revision", "pattern_sets", "trec", "chunks")
    settings: AnswerFreeSettings

    @property
    def description(self) -> str:
        sets = ", ".join(f"`{name}`" for name in self.settings.pattern_sets) or "none"
        return (
            "The wording step of Nakanishi, Kobayashi and Hayashi, on the frozen word vectors of "
            f"`{self.settings.base_model}`. It writes a question from a whole passage, a focus "
            f"chunk, or a focus chunk and a pattern. Pattern sets: {sets}."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        """Each turn gives one example for each kind of input, so that one model learns them all."""
        settings, tokenizer = self.settings, word_vectors(self.settings).tokenizer
        every_target = span_targets(map(with_names_capitalised, dialogues))
        targets = with_chunks([t for t in every_target if not t.turn.is_flagged], settings.chunks)
        questions = [target.turn.question for target in targets]
        patterns = [self._patterns(name, dialogues, questions) for name in settings.pattern_sets]
        for number, (target, *labels) in enumerate(zip(targets, *patterns, strict=True)):
            text = target.dialogue.passage.text
            prompts = [Prompt(target.gold_chunk.of(text), pattern) for pattern in (None, *labels)]
            # A passage takes as long to read as all its chunks, so it gets an equal share of time.
            if number % settings.chunks == 0:
                prompts.append(Prompt(text))
            question = question_tokens(tokenizer, target.turn.question)
            for prompt in prompts:
                yield {"source": source_tokens(tokenizer, prompt), "question": question}

    def network(self, *, frozen_dtype: torch.dtype) -> AnswerFreeNetwork:
        return AnswerFreeNetwork(torch.from_numpy(word_vectors(self.settings).table), self.settings)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.answer_free.evaluate import evaluate_answer_free  # Needs spaCy.

        return evaluate_answer_free(folder, dialogues, given or "gold-focus")

    def _patterns(
        self, name: str, dialogues: list[Dialogue], questions: list[str]
    ) -> list[Pattern]:
        # The classes that a pattern model gets from the same data. The network reads them as text.
        trec = self.settings.trec or TREC_TRAINING
        patterns = PatternSet(name, list(class_counts(name, dialogues, trec)), trec)
        return [Pattern(name, label) for label in patterns.label(questions)]
