"""Where in a section the next question is likely to be."""

from collections.abc import Sequence
from typing import NamedTuple

from rasa_cqg.asking.focus_inputs import ChunkedText, focus_inputs
from rasa_cqg.asking.focus_settings import FocusSettings
from rasa_cqg.asking.onnx_network import OnnxNetwork
from rasa_cqg.asking.questions import Exchange
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.chunks import split_chunks
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span


class ChunkChance(NamedTuple):
    span: Span
    probability: float


class FocusPredictor:
    def __init__(self, folder: ModelFolder) -> None:
        self.settings = FocusSettings(**folder.settings["model"])
        self._tokenizer = self.settings.word_vectors().tokenizer
        self._network = OnnxNetwork(folder)

    def predict(
        self,
        passage: Passage,
        section: Span,
        history: Sequence[Exchange],
        evidence: Sequence[Span | None],
    ) -> list[ChunkChance]:
        """The section's chunks in reading order, with probabilities that add up to 1.

        `evidence` has a span of the passage, or None, for each exchange of `history`. The network
        learnt on whole passages, so a section is read as one: turns outside it are left out.
        """
        chunks = split_chunks(passage.text, self.settings.chunks, section)
        if not chunks:
            return []
        inside = [
            (exchange, span)
            for exchange, span in zip(history, evidence, strict=True)
            if span is None or span.overlaps(section)
        ]
        inputs = focus_inputs(
            self._tokenizer,
            ChunkedText.read(self._tokenizer, passage, chunks),
            [exchange for exchange, _ in inside],
            [span for _, span in inside],
        )
        return list(map(ChunkChance, chunks, self._network.probabilities(inputs)))
