"""How the `ccnet` model is trained and scored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

import torch

from rasa_cqg.asking.ccnet_engine import CcnetEngine
from rasa_cqg.asking.ccnet_inputs import STYLES, UNCLEAR, CcnetInputs, feature_classes
from rasa_cqg.asking.questions import Cue, Style
from rasa_cqg.asking.wording import word_vectors
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.wording_settings import CcnetSettings
from training.arrays import Example
from training.ccnet.network import MarkHidingCcnet
from training.clear_styles import clear_style, has_a_clear_answer
from training.corpora import written
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, span_targets
from training.question_text import question_tokens, tidied, with_names_capitalised
from training.stored_tags import StoredTagger

if TYPE_CHECKING:
    from training.evaluate import Report

# By (history attention, question-word loss).
_VARIANTS = {
    (True, True): "CCNet",
    (True, False): "WSNet",
    (False, True): "QTNet",
    (False, False): "BaseNet",
}


@dataclass(frozen=True)
class CcnetTask:
    Settings: ClassVar = CcnetSettings
    example_settings: ClassVar = (
        *("base_model", "base_revision", "chunks", "history_turns"),
        *("tokens_before", "tokens_after"),
    )
    settings: CcnetSettings

    @property
    def description(self) -> str:
        settings = self.settings
        return (
            f"{_VARIANTS[settings.history_attention, settings.question_word_loss]} (Shi and Sun), "
            f"on the frozen word vectors of `{settings.base_model}`. From a passage, a rationale, "
            f"an answer and the last {settings.history_turns} turns, it writes the next question."
        )

    def examples(self, dialogues: list[Dialogue]) -> Iterator[Example]:
        tokenizer = word_vectors(self.settings).tokenizer
        inputs = CcnetInputs(self.settings, tokenizer, StoredTagger())
        for target in span_targets(map(with_names_capitalised, dialogues)):
            if not target.turn.is_flagged:
                cue, style = _cue_and_style(target)
                yield {
                    **inputs(cue),
                    "style": [STYLES.index(style) if style else UNCLEAR],
                    "question": question_tokens(tokenizer, target.turn.question),
                }

    def network(self, *, frozen_dtype: torch.dtype) -> MarkHidingCcnet:
        table = torch.from_numpy(word_vectors(self.settings).table)
        return MarkHidingCcnet(table, self.settings, feature_classes(self.settings))

    def evaluate(
        self, folder: ModelFolder, dialogues: list[Dialogue], given: str | None
    ) -> "Report":
        from training.evaluate import evaluate_engine  # Needs spaCy, which training does not.

        return evaluate_engine(CcnetEngine(folder, StoredTagger()), dialogues, given or "answer")


def _cue_and_style(target: Target) -> tuple[Cue, Style | None]:
    """No style where the question is unclear."""
    if target.dialogue.source == written.SOURCE:
        cue = target.cue(with_rationale=False, with_answer=True)
        # Rated questions are rivals, and the one before is often another wording of the same.
        return cue if target.turn.rating is None else replace(cue, history=[]), Style.FULL
    cue, question = target.cue(with_rationale=True, with_answer=True), tidied(target.turn.question)
    return cue, clear_style(cue, question) if has_a_clear_answer(target, question) else None
