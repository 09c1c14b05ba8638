"""The converted T5: sources in, a decoder for the beam search out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rasa_cqg.asking.beam_search import Decoding, Ids, Scores
from rasa_cqg.asking.sessions import Session
from rasa_cqg.asking.tokens import VOCABULARY_SIZE

READING_FILE, STEP_FILE = "reading.onnx", "step.onnx"
# Padded to whole vector registers, a row is summed in the same order beside any batch-mate.
_LANES = 16


class T5Network:
    def __init__(self, converted: Path) -> None:
        self._reading, self._step = (
            Session(converted / name) for name in (READING_FILE, STEP_FILE)
        )

    def decoding(self, sources: Sequence[Sequence[int]], beams: int) -> Decoding:
        lengths = np.array([len(source) for source in sources])
        width = lengths.max() + -lengths.max() % _LANES
        is_padding = np.arange(width) >= lengths[:, None, None, None]
        mask = np.where(is_padding, np.float32(-np.inf), np.float32(0))
        # One at a time, so that no work goes into padding.
        readings = [self._reading(np.array([source], np.int64)) for source in sources]
        read = [_padded(parts, width) for parts in zip(*readings, strict=True)]

        def step(last: Ids, past: Sequence[Scores]) -> tuple[Scores, Sequence[Scores]]:
            log_probabilities, *present = self._step(last, mask, *read, *past)
            return log_probabilities[..., :VOCABULARY_SIZE], present

        _, heads, _, size = read[0].shape
        no_past = np.zeros((len(sources), beams, heads, 0, size), np.float32)
        return Decoding(np.arange(VOCABULARY_SIZE), [no_past] * len(read), step)


def _padded(parts: Sequence[Scores], width: int) -> Scores:
    _, heads, _, size = parts[0].shape
    batch = np.zeros((len(parts), heads, width, size), np.float32)
    for row, [part] in zip(batch, parts, strict=True):
        row[:, : part.shape[1]] = part
    return batch
