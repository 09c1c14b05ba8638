"""Batched beam search, with a forced start of the question. Every engine uses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rasa_cqg.asking.tokens import PADDING

Ids = NDArray[np.int64]
Scores = NDArray[np.float32]


class Decoding(NamedTuple):
    """A decoder that has read a batch, and is about to write."""

    candidates: Ids
    """The tokens that it chooses among. Padding is one of them."""
    state: Sequence[Any]
    """Arrays or tensors, (batch, beams, ...)."""
    step: Callable[[Ids, Sequence[Any]], tuple[Scores, Sequence[Any]]]
    """From the last tokens and the state: log-probabilities (batch, beams, candidates), and the
    next state."""


class Written(NamedTuple):
    tokens: list[int]
    fluency: float
    """The geometric mean of their probabilities, with the end token's."""


@dataclass(frozen=True, kw_only=True)
class BeamSearch:
    end: int
    """The token that ends a question."""
    starts_word: NDArray[np.bool_]
    """For each token, whether it may follow an opening: "Who" must not grow into "Whose"."""
    barred: tuple[int, ...] = ()
    """Tokens that are never written, unless an opening has them."""
    beams: int = 3
    max_tokens: int = 24
    """After the opening."""
    length_penalty: float = 1.0
    """Questions are ranked by log-probability over length to this power."""

    def __call__(
        self, decoding: Decoding, openings: Sequence[Sequence[int]]
    ) -> list[list[Written]]:
        """For each row, up to `beams` questions, the best first.

        An opening's tokens cost nothing, and may be any of the candidates.
        """
        candidates, state = decoding.candidates, decoding.state
        barred, padding = np.flatnonzero(np.isin(candidates, self.barred)), candidates == PADDING
        rows, shape = np.arange(len(openings))[:, None], (len(openings), self.beams)
        written = np.zeros((*shape, 1), np.int64)
        is_done, lengths = np.zeros(shape, bool), np.zeros(shape, np.float32)
        # Beams start alike, so only the first counts until they can differ.
        scores = np.full(shape, -np.inf, np.float32)
        scores[:, 0] = 0

        while not is_done.all():
            steps, state = decoding.step(np.ascontiguousarray(written[..., -1]), state)
            steps[..., barred] = -np.inf
            for row, opening in zip(steps, openings, strict=True):
                self._constrain(row, candidates, opening, written.shape[-1] - 1)
            # A finished question keeps its place in the beam by adding padding for free.
            steps[is_done] = _only(padding)
            lengths = lengths + ~is_done
            ranks = (scores[..., None] + steps) / lengths[..., None] ** self.length_penalty
            beam, choice = np.divmod(_best(ranks.reshape(len(rows), -1), self.beams), len(padding))
            scores, lengths = scores[rows, beam] + steps[rows, beam, choice], lengths[rows, beam]
            state, tokens = [part[rows, beam] for part in state], candidates[choice]
            written = np.concatenate([written[rows, beam], tokens[..., None]], axis=-1)
            is_done = is_done[rows, beam] | (tokens == self.end) | ~np.isfinite(scores)
        fluencies = np.exp(scores / lengths)
        return [
            [
                Written([token for token in beam if token not in (PADDING, self.end)], fluency)
                for beam, fluency in zip(row[kept].tolist(), means[kept].tolist(), strict=True)
            ]
            for row, means, kept in zip(written, fluencies, np.isfinite(scores), strict=True)
        ]

    def _constrain(
        self, steps: Scores, candidates: Ids, opening: Sequence[int], position: int
    ) -> None:
        free = position - len(opening)
        if free < 0:
            steps[:] = _only(candidates == opening[position])
        elif free == 0:
            steps[:, ~self.starts_word[candidates] if opening else candidates == self.end] = -np.inf
        elif free >= self.max_tokens:
            steps[:, candidates != self.end] = -np.inf


def _only(allowed: NDArray[np.bool_]) -> Scores:
    """Log-probabilities of 0 where allowed, and of minus infinity elsewhere."""
    return np.where(allowed, np.float32(0), np.float32(-np.inf))


def _best(ranks: Scores, count: int) -> Ids:
    """The places of each row's highest, in order. For so few, this is faster than a partition."""
    places = np.empty((len(ranks), count), np.int64)
    # Above minus infinity, which marks what is taken, so that nothing is taken twice.
    ranks = np.maximum(ranks, np.finfo(ranks.dtype).min)
    for column in places.T:
        column[:] = ranks.argmax(axis=1)
        ranks[np.arange(len(ranks)), column] = -np.inf
    return places
