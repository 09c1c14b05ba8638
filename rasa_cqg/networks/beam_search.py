"""Batched beam search, with a forced start of the question."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from rasa_cqg.networks.decoder import Decoder, DecoderState
from rasa_cqg.networks.memory import Memory


class Written(NamedTuple):
    tokens: list[int]
    fluency: float
    """The geometric mean of their probabilities, with the end token's."""


@dataclass(frozen=True, kw_only=True)
class BeamSearch:
    end: int
    """The token that ends a question."""
    starts_word: Tensor
    """For each token, whether it may follow an opening: "Who" must not grow into "Whose"."""
    barred: tuple[int, ...] = ()
    """Tokens that are never written, unless an opening has them."""
    beams: int = 3
    max_tokens: int = 24
    """After the opening."""
    length_penalty: float = 1.0
    """Questions are ranked by log-probability over length to this power."""

    @torch.inference_mode()
    def __call__(self, decoder: Decoder, memory: Memory, openings: Tensor) -> list[list[Written]]:
        """For each row, up to `beams` questions, the best first.

        `openings` is (batch, length), padded. Its tokens cost nothing, and may be any at all.
        """
        forced = torch.cat([openings.flatten(), torch.tensor([self.end])])
        offer = decoder.output.candidates(memory.tokens, forced)
        candidates = offer.tokens
        rows = torch.arange(len(openings))[:, None]
        state = decoder.start(memory, self.beams)
        written = openings.new_zeros(len(openings), self.beams, 1)
        is_done = torch.zeros(len(openings), self.beams, dtype=torch.bool)
        lengths = torch.zeros(is_done.shape)
        # Beams start alike, so only the first counts until they can differ.
        scores = torch.full(is_done.shape, -torch.inf)
        scores[:, 0] = 0

        while not is_done.all():
            steps, state = decoder.step(memory, written[..., -1], state, offer)
            steps = self._constrained(steps, candidates, openings, written.shape[-1] - 1)
            # A finished question keeps its place in the beam by adding padding for free.
            totals = scores[..., None] + steps.where(~is_done[..., None], _only(candidates == 0))
            lengths = lengths + ~is_done
            ranks = totals / lengths[..., None] ** self.length_penalty
            best = ranks.flatten(1).topk(self.beams).indices
            beam, tokens = best // len(candidates), candidates[best % len(candidates)]
            scores, lengths = totals.flatten(1).gather(1, best), lengths[rows, beam]
            state = DecoderState(*(part[rows, beam] for part in state))
            written = torch.cat([written[rows, beam], tokens[..., None]], dim=-1)
            is_done = is_done[rows, beam] | (tokens == self.end) | ~scores.isfinite()
        fluencies = (scores / lengths).exp()
        return [
            [
                Written([token for token in beam if token not in (0, self.end)], fluency)
                for beam, fluency in zip(row[kept].tolist(), means[kept].tolist(), strict=True)
            ]
            for row, means, kept in zip(written, fluencies, scores.isfinite(), strict=True)
        ]

    def _constrained(
        self, steps: Tensor, candidates: Tensor, openings: Tensor, position: int
    ) -> Tensor:
        free = position - openings.count_nonzero(dim=1)[:, None, None]
        if self.barred:
            steps = steps.masked_fill(torch.isin(candidates, torch.tensor(self.barred)), -torch.inf)
        if position < openings.shape[1]:
            steps = steps.where(free >= 0, _only(candidates == openings[:, position, None, None]))
        is_barred = ~self.starts_word[candidates] if position else candidates == self.end
        steps = steps.masked_fill((free == 0) & is_barred, -torch.inf)
        return steps.masked_fill((free >= self.max_tokens) & (candidates != self.end), -torch.inf)


def _only(allowed: Tensor) -> Tensor:
    """Log-probabilities of 0 where allowed, and of minus infinity elsewhere."""
    return allowed.float().log()
