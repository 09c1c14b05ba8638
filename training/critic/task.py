"""How the `critic` model is trained and scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import torch
from tqdm import tqdm

from rasa_cqg.asking.critic import Critic, critics_pair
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
    question: Question
    rating: Rating


class CriticNetwork(AdaptedEntailment):
    def wanted(self, batch: Batch) -> torch.Tensor:
        return batch["percent_good"][:, 0] / 100


@dataclass(frozen=True)
class CriticTask:
    Settings: ClassVar = AdapterSettings
    settings: AdapterSettings

    @property
    def description(self) -> str:
        base = named_base(self.settings.base_model, self.settings.base_revision)
        return (
            f"A rank-{self.settings.lora_rank} LoRA adapter for {base}. From a question, its "
            "answer and its evidence, it says how likely the question is to be fit for a class."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        tokenizer = pair_tokenizer(self.settings)
        for dialogue, _, question, rating in _rated(dialogues):
            ids = tokenizer.encode(*critics_pair(question, dialogue.passage)).ids
            yield {"ids": ids, "percent_good": [_PERCENT_GOOD[rating]]}

    def network(self, *, frozen_dtype: torch.dtype) -> CriticNetwork:
        return CriticNetwork(self.settings, frozen_dtype=frozen_dtype)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from sklearn.metrics import roc_auc_score  # These need libraries that training does not.

        from training.evaluate import Report

        if given is not None:
            raise TrainingError("The critic has one setting: leave out --given.")
        rated = list(_rated(dialogues))
        are_valid = [each.rating is not Rating.INVALID for each in rated]
        if len(set(are_valid)) < 2:
            raise TrainingError("There is nothing to score: it takes valid and invalid questions.")
        critic = Critic(folder)
        odds = [critic.log_odds(each.question, each.dialogue.passage) for each in tqdm(rated)]
        rows = [
            {"id": each.dialogue.id, "turn_id": each.turn.turn_id, "log_odds": log_odds}
            for each, log_odds in zip(rated, odds, strict=True)
        ]
        shares = {"Valid": sum(are_valid) / len(rated), "AUC": roc_auc_score(are_valid, odds)}
        scores = {name: round(100 * float(share), 2) for name, share in shares.items()}
        return Report("given the evidence", rows, scores)


def _rated(dialogues: list[Dialogue]) -> Iterator[Rated]:
    for dialogue in dialogues:
        for turn in dialogue.turns:
            if turn.rating is not None and turn.rationale:
                evidence = dialogue.passage.sentences_around(turn.rationale)
                question = Question(turn.question, turn.verdict or turn.rationale, evidence)
                yield Rated(dialogue, turn, question, turn.rating)
