"""How the `answers` model is trained and scored."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import torch
from tqdm import tqdm

from rasa_cqg.asking.reader_inputs import ReaderTokenizer
from rasa_cqg.asking.tokens import token_range
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.spans import Span
from rasa_cqg.pretrained import pretrained_file, pretrained_folder
from training.answers.network import AnswerChooser
from training.arrays import Example
from training.card import named_base
from training.corpora import written
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, span_targets
from training.errors import TrainingError

if TYPE_CHECKING:
    from training.evaluate import Report

_SPANS_SCORED = 3


@dataclass(frozen=True, kw_only=True)
class AnswersSettings:
    base_model: str
    """A RoBERTa reader trained on SQuAD 2.0: a Hugging Face name, or a folder."""
    base_revision: str | None = None
    size: int = 128
    min_answer_f1: float = 0.8
    corpus_share: float = 1.0
    """The share kept of the corpora's dialogues. Model-written ones all stay."""


@dataclass(frozen=True)
class AnswersTask:
    Settings: ClassVar = AnswersSettings
    settings: AnswersSettings

    @property
    def description(self) -> str:
        base = named_base(self.settings.base_model, self.settings.base_revision)
        return (
            f"A small head over the frozen reader {base}. "
            "It says which spans of a sentence people would ask about."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        base = self.settings.base_model, self.settings.base_revision
        tokenizer = ReaderTokenizer(pretrained_file(*base, "tokenizer.json"))
        chance = random.Random(0)
        for dialogue in dialogues:
            if dialogue.source != written.SOURCE and chance.random() >= self.settings.corpus_share:
                continue
            answers: dict[Span, list[Span]] = defaultdict(list)
            for target in self._exact_targets([dialogue]):
                answers[dialogue.passage.sentences_around(target.answer)].append(target.answer)
            for sentence, spans in answers.items():
                tokens = tokenizer("", dialogue.passage.text, sentence)
                allowed = tokens.allowed_spans()
                ranges = [token_range(tokens.offsets, span) for span in spans]
                if ranges := [found for found in ranges if found and allowed[found[0], found[-1]]]:
                    yield {
                        "ids": tokens.ids,
                        "real": [1] * len(tokens.ids),
                        "can_start": tokens.can_start,
                        "can_end": tokens.can_end,
                        "firsts": [found[0] for found in ranges],
                        "lasts": [found[-1] for found in ranges],
                    }

    def network(self, *, frozen_dtype: torch.dtype) -> AnswerChooser:
        base = pretrained_folder(self.settings.base_model, self.settings.base_revision)
        return AnswerChooser(str(base), self.settings.size, frozen_dtype=frozen_dtype)

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        """How often a person's answer is the first span chosen in its sentence, or among three."""
        from rasa_cqg.asking.reader import Reader  # These need libraries that training does not.
        from training.evaluate import Report

        if given is not None:
            raise TrainingError("The answers model has one setting: leave out --given.")
        if not (targets := self._exact_targets(dialogues)):
            raise TrainingError("There is nothing to score: no answer is a span of its text.")
        reader, rows, first, among = Reader(folder), [], 0, 0
        for target in tqdm(targets, unit=" sentences"):
            passage = target.dialogue.passage
            sentence = passage.sentences_around(target.answer)
            spans = [found.span for found in reader.worth_asking(passage, sentence, _SPANS_SCORED)]
            rows.append({"id": target.dialogue.id, "turn_id": target.turn.turn_id, "spans": spans})
            first += target.answer in spans[:1]
            among += target.answer in spans
        scores = {"Exact, first": first, f"Exact, among {_SPANS_SCORED}": among}
        percentages = {name: round(100 * count / len(rows), 2) for name, count in scores.items()}
        return Report("given the sentence", rows, percentages)

    def _exact_targets(self, dialogues: list[Dialogue]) -> list[Target]:
        return [
            target
            for target in span_targets(dialogues)
            if target.answer_f1 >= self.settings.min_answer_f1 and not target.turn.is_flagged
        ]
