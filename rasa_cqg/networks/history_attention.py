"""Equations 6 to 9: attention over each earlier turn's words, then over the turns."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from rasa_cqg.networks.masking import masked_softmax
from rasa_cqg.networks.memory import HistoryWords

_SCORE_SIZE = 64


class AdditiveScore(nn.Module):
    """`v · tanh(W[h; x])`. As printed, `W tanh[h; x]`, softmax would cancel the term in h."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.query = nn.Linear(size, _SCORE_SIZE)
        self.key = nn.Linear(size, _SCORE_SIZE, bias=False)
        self.v = nn.Linear(_SCORE_SIZE, 1, bias=False)

    def forward(self, hidden: Tensor, states: Tensor) -> Tensor:
        """The two are broadcast against each other."""
        scores: Tensor = self.v(torch.tanh(self.query(hidden) + self.key(states)))
        return scores[..., 0]


class HistoryReading(NamedTuple):
    context: Tensor
    """(batch, queries, size): the paper's `his`."""
    word_weights: Tensor
    """(batch, pairs, queries, words)"""
    pair_weights: Tensor
    """(batch, queries, pairs)"""


class HistoryAttention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.word_score, self.pair_score = AdditiveScore(size), AdditiveScore(size)

    def forward(self, hidden: Tensor, history: HistoryWords) -> HistoryReading:
        """`hidden` is (batch, queries, size)."""
        word_scores = self.word_score(hidden[:, None, :, None], history.states[:, :, None])
        word_weights = masked_softmax(word_scores, history.mask[:, :, None])
        pairs = (word_weights @ history.states).transpose(1, 2)
        pair_scores = self.pair_score(hidden[:, :, None], pairs)
        pair_weights = masked_softmax(pair_scores, history.mask.any(dim=-1)[:, None])
        context = (pair_weights[..., None].to(pairs.dtype) * pairs).sum(dim=2)
        return HistoryReading(context, word_weights, pair_weights)
