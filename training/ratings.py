"""What the models that learn from ratings share: their network, examples and score."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import torch
from tqdm import tqdm

from rasa_cqg.asking.encoders import tuned_entailment
from rasa_cqg.asking.questions import Question
from rasa_cqg.model_folders import ModelFolder
from training.arrays import Batch, Example
from training.card import named_base
from training.corpora.dialogues import Dialogue, Rating, Turn
from training.entailment import AdaptedEntailment, AdapterSettings, pair_tokenizer
from training.errors import TrainingError

if TYPE_CHECKING:
    from training.evaluate import Report

_PERCENT_GOOD = {Rating.INVALID: 0, Rating.WEAK: 60, Rating.GOOD: 100}


class Rated(NamedTuple):
    dialogue: Dialogue
    turn: Turn
    pair: tuple[str, str]
    """All that the model reads."""
    rating: Rating


class RatingNetwork(AdaptedEntailment):
    def wanted(self, batch: Batch) -> torch.Tensor:
        return batch["percent_good"][:, 0] / 100


def turns_as_questions(dialogue: Dialogue) -> Iterator[tuple[Turn, Question]]:
    for turn in dialogue.turns:
        if place := turn.rationale:
            evidence = dialogue.passage.sentences_around(place)
            yield turn, Question(turn.question, turn.verdict or place, evidence)


@dataclass(frozen=True)
class RatingTask(ABC):
    Settings: ClassVar = AdapterSettings
    purpose: ClassVar[str]
    given: ClassVar[str]
    settings: AdapterSettings

    @abstractmethod
    def rated(self, dialogue: Dialogue) -> Iterator[Rated]: ...

    @property
    def description(self) -> str:
        base = named_base(self.settings.base_model, self.settings.base_revision)
        return f"A rank-{self.settings.lora_rank} LoRA adapter for {base}. {self.purpose}"

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        tokenizer = pair_tokenizer(self.settings)
        for *_, pair, rating in chain.from_iterable(map(self.rated, dialogues)):
            yield {"ids": tokenizer.encode(*pair).ids, "percent_good": [_PERCENT_GOOD[rating]]}

    def network(self, *, frozen_dtype: torch.dtype) -> RatingNetwork:
        return RatingNetwork(self.settings, frozen_dtype=frozen_dtype)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from sklearn.metrics import roc_auc_score  # These need libraries that training does not.

        from training.evaluate import Report

        if given is not None:
            raise TrainingError("This model has one setting: leave out --given.")
        rated = list(chain.from_iterable(map(self.rated, dialogues)))
        are_valid = [each.rating is not Rating.INVALID for each in rated]
        if len(set(are_valid)) < 2:
            raise TrainingError("There is nothing to score: it takes valid and invalid questions.")
        entailment = tuned_entailment(folder)
        odds = [entailment(*each.pair).log_odds for each in tqdm(rated)]
        rows = [
            {"id": each.dialogue.id, "turn_id": each.turn.turn_id, "log_odds": log_odds}
            for each, log_odds in zip(rated, odds, strict=True)
        ]
        shares = {"Valid": sum(are_valid) / len(rated), "AUC": roc_auc_score(are_valid, odds)}
        scores = {name: round(100 * float(share), 2) for name, share in shares.items()}
        return Report(self.given, rows, scores)
