"""Equation 14: a token is generated from a short vocabulary, or copied from the memory."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from rasa_cqg.networks.frozen_vectors import FrozenVectors

_TINY = 1e-12


class Candidates(NamedTuple):
    """What a search can write, worked out once for all its steps."""

    tokens: Tensor
    """Sorted, so padding is first."""
    generated: Tensor
    """Where `tokens` has each slot of the vocabulary."""
    copied: Tensor
    """(batch, 1, length): where it has each token of the memory."""
    weights: Tensor


class CopyOutput(nn.Module):
    vocabulary: Tensor
    """The tokens that can be generated. Slot 0 stands for all others, and is never written."""

    def __init__(self, vectors: FrozenVectors, size: int, output_tokens: int) -> None:
        super().__init__()
        vector_size = vectors.table.shape[1]
        self.vectors = vectors
        self.register_buffer("vocabulary", torch.zeros(output_tokens + 1, dtype=torch.long))
        self.project = nn.Linear(size, vector_size)
        # Tokens are scored by their frozen vectors plus a learnt correction, which helps rare ones.
        self.correction = nn.Parameter(torch.zeros(output_tokens + 1, vector_size))
        self.bias = nn.Parameter(torch.zeros(output_tokens + 1))
        self.copy_share = nn.Linear(size, 1)

    @torch.no_grad()
    def choose_vocabulary(self, counts: Tensor) -> None:
        """From how often the training questions hold each token."""
        tokens = commonest(counts, len(self.vocabulary) - 1)
        self.vocabulary[1:] = tokens
        slot_counts = torch.cat([(counts.sum() - counts[tokens].sum())[None], counts[tokens]])
        self.bias.copy_(((slot_counts + 0.01) / counts.sum()).log())

    def forward(self, out: Tensor, attention: Tensor, source: Tensor, wanted: Tensor) -> Tensor:
        """The log-probability of each `wanted` token (steps), each with its own row of `source`.

        One that can be neither generated nor copied is scored as slot 0.
        """
        generated, copied = self._shares(out, attention, self._weights())
        in_source = source == wanted[:, None]
        slot_of = torch.zeros(len(self.vectors.table), dtype=torch.long, device=out.device)
        slot_of[self.vocabulary] = torch.arange(len(self.vocabulary), device=out.device)
        slots = slot_of[wanted]
        is_generated = (slots != 0) | ~in_source.any(dim=-1)
        probability = generated.gather(-1, slots[..., None])[..., 0] * is_generated
        return (probability + (copied * in_source).sum(dim=-1) + _TINY).log()

    def candidates(self, source: Tensor, forced: Tensor) -> Candidates:
        """For a batch with the memory tokens `source`. A search may also force other tokens."""
        parts = self.vocabulary, source.flatten(), forced
        tokens, places = torch.cat(parts).unique(return_inverse=True)
        generated, copied, _ = places.split([len(part) for part in parts])
        return Candidates(tokens, generated, copied.view(len(source), 1, -1), self._weights())

    def distribution(self, out: Tensor, attention: Tensor, candidates: Candidates) -> Tensor:
        """Log-probabilities (batch, beams, candidates)."""
        generated, copied = self._shares(out, attention, candidates.weights)
        total = generated.new_zeros(*out.shape[:2], len(candidates.tokens))
        total.scatter_add_(-1, candidates.generated.expand_as(generated), generated)
        total.scatter_add_(-1, candidates.copied.expand_as(copied), copied)
        total[..., 0] = 0
        return total.log()

    def _weights(self) -> Tensor:
        frozen = self.vectors.table[self.vocabulary]
        return torch.add(self.correction, frozen, alpha=frozen.shape[1] ** -0.5)

    def _shares(self, out: Tensor, attention: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
        logits = nn.functional.linear(self.project(out), weights, self.bias)
        share = torch.sigmoid(self.copy_share(out).float())
        return (1 - share) * logits.softmax(dim=-1, dtype=torch.float32), share * attention


def commonest(counts: Tensor, size: int) -> Tensor:
    """The `size` tokens with the highest counts, padded if fewer occur."""
    tokens = counts.argsort(descending=True, stable=True)[: min(size, int(counts.count_nonzero()))]
    return nn.functional.pad(tokens, (0, size - len(tokens)))
