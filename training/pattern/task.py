"""How the `pattern` model is trained and scored."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import torch
from torch import Tensor, nn

from rasa_cqg.asking.focus_inputs import pattern_inputs
from rasa_cqg.asking.focus_networks import pattern_network
from rasa_cqg.asking.focus_settings import PatternSettings
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.pattern import PatternNetwork
from training.arrays import Batch, Example
from training.corpora.dialogues import Dialogue
from training.focus.targets import focus_targets
from training.pattern.sets import PatternSet
from training.stored_tags import StoredTagger

if TYPE_CHECKING:
    from training.evaluate import Report


class PatternLoss(nn.Module):
    def __init__(self, network: PatternNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Batch) -> Tensor:
        return nn.functional.nll_loss(self.network(batch), batch["pattern"][:, 0])


@dataclass(frozen=True)
class PatternTask:
    Settings: ClassVar = PatternSettings
    example_settings: ClassVar = (
        *("base_model", "base_revision", "chunks"),
        *("pattern_set", "classes", "class_cap", "trec"),
    )
    settings: PatternSettings

    @property
    def description(self) -> str:
        settings = self.settings
        labels = (
            "Its training questions are model-labelled, by a classifier trained on Li and Roth's "
            "TREC questions."
            if settings.pattern_set == "answer-class"
            else "Its training questions are labelled by rules."
        )
        return (
            "The pattern network of Nakanishi, Kobayashi and Hayashi, over frozen word vectors "
            f"from `{settings.base_model}`. From a focus chunk and the last turns, it picks one of "
            f"the {len(settings.classes)} classes of the `{settings.pattern_set}` set. {labels}"
        )

    @property
    def patterns(self) -> PatternSet:
        settings = self.settings
        return PatternSet(settings.pattern_set, list(settings.classes), settings.trec)

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        settings, patterns = self.settings, self.patterns
        tokenizer, tagger = settings.word_vectors().tokenizer, StoredTagger()
        targets = [t for t in focus_targets(dialogues, settings.chunks) if not t.turn.is_flagged]
        labels = patterns.label([target.turn.question for target in targets])
        for index in capped(labels, settings.class_cap):
            target = targets[index]
            inputs = pattern_inputs(
                tokenizer, tagger, target.dialogue.passage, target.gold_chunk, target.history
            )
            yield {**inputs, "pattern": [patterns.classes.index(labels[index])]}

    def network(self, *, frozen_dtype: torch.dtype) -> PatternLoss:
        return PatternLoss(pattern_network(self.settings))

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.pattern.evaluate import evaluate_pattern  # Needs more than training does.

        return evaluate_pattern(folder, self.patterns, dialogues, given or "gold-focus")


def capped(labels: Sequence[str], cap: int | None) -> list[int]:
    """The indices of a seeded draw of at most `cap` of each label."""
    seen: Counter[str] = Counter()
    kept = []
    for index in random.Random(0).sample(range(len(labels)), len(labels)):
        seen[labels[index]] += 1
        if cap is None or seen[labels[index]] <= cap:
            kept.append(index)
    return sorted(kept)
