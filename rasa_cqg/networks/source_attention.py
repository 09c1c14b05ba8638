"""The decoder's attention over its memory, with coverage (See et al. 2017)."""

import torch
from torch import Tensor, nn

from rasa_cqg.networks.masking import masked_softmax
from rasa_cqg.networks.memory import Memory


class SourceAttention(nn.Module):
    """`hidden` is (batch, queries, size). Queries are steps in training and beams in search."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.continuation = nn.Linear(size, 1)
        self.coverage = nn.Linear(size, 1)
        nn.init.ones_(self.continuation.bias)

    def step(self, hidden: Tensor, previous: Tensor, memory: Memory, coverage: Tensor) -> Tensor:
        """Weights (batch, queries, length). `coverage` is the sum of each query's earlier ones."""
        scores = self._scores(hidden, previous, memory) + self.coverage(hidden) * coverage
        return masked_softmax(scores, memory.tokens[:, None] != 0)

    def forward(self, hidden: Tensor, previous: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        """The weights of consecutive steps, and each step's coverage loss (batch, steps)."""
        scores, mask = self._scores(hidden, previous, memory), memory.tokens != 0
        coverage, steps = torch.zeros_like(scores[:, 0]), []
        for score, scale in zip(scores.unbind(1), self.coverage(hidden).unbind(1), strict=True):
            steps.append(masked_softmax(score + scale * coverage, mask))
            coverage = coverage + steps[-1]
        weights = torch.stack(steps, dim=1)
        return weights, torch.minimum(weights, weights.cumsum(dim=1) - weights).sum(dim=-1)

    def _scores(self, hidden: Tensor, previous: Tensor, memory: Memory) -> Tensor:
        # A name is several tokens, so it helps to know which ones follow the token just written.
        continues = (memory.preceding[:, None] == previous[..., None]) & (previous[..., None] != 0)
        scores: Tensor = (hidden @ memory.keys.mT).float() + self.continuation(hidden) * continues
        return scores
