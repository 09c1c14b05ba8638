"""The layers that the focus and pattern networks share (Nakanishi et al., eq. 1-4)."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from rasa_cqg.networks.bilstm import BiLstm
from rasa_cqg.networks.frozen_vectors import FrozenVectors
from rasa_cqg.networks.masking import masked_softmax
from rasa_cqg.networks.sequence_dropout import SequenceDropout


class History(NamedTuple):
    states: Tensor
    """(batch, history tokens, size)."""
    mask: Tensor


class ChunkReader(nn.Module):
    """One BiLSTM reads each chunk and one the history, which each chunk token then attends to."""

    def __init__(self, vectors: Tensor, *, size: int, history_parts: int, dropout: float) -> None:
        """`vectors` is (vocabulary, any width) and stays frozen. States have `size` numbers."""
        super().__init__()
        self.embed = nn.Sequential(
            FrozenVectors(vectors), SequenceDropout(dropout), nn.Linear(vectors.size(1), size)
        )
        self.history_part = nn.Embedding(history_parts + 1, size)
        self.chunk_lstm = BiLstm(size, size, layers=1, dropout=0.0)
        self.history_lstm = BiLstm(size, size, layers=1, dropout=0.0)
        self.key = nn.Linear(size, size, bias=False)
        self.join = nn.Linear(2 * size, size)

    def read_history(self, batch: Mapping[str, Tensor]) -> History:
        tokens, mask = batch["history"], batch["history"] != 0
        words = self.embed(tokens) + self.history_part(batch["history_parts"])
        return History(self.history_lstm(words, mask), mask)

    def forward(self, chunks: Tensor, features: Tensor, history: History) -> Tensor:
        """States, (batch, chunks, tokens, size), for token ids, (batch, chunks, tokens).

        `features` has the states' shape and is added to the word vectors.
        """
        rows = chunks.flatten(0, 1)
        states = self.chunk_lstm(self.embed(rows) + features.flatten(0, 1), rows != 0)
        states = states.reshape(chunks.size(0), -1, states.size(-1))
        context = self.attend(states, history)
        return torch.tanh(self.join(torch.cat([context, states], -1))).reshape_as(features)

    def attend(self, states: Tensor, history: History) -> Tensor:
        """For each state, a weighted sum of history states. Eq. 3 prints chunk states there."""
        scores = states @ self.key(history.states).transpose(1, 2)
        return masked_softmax(scores, history.mask[:, None]) @ history.states


def masked(scores: Tensor, mask: Tensor) -> Tensor:
    """Scores that softmax ignores where `mask` is false. Finite, so an empty row gives no NaN."""
    return scores.masked_fill(~mask, -1e4)


def two_linear_layers(size: int, classes: int) -> nn.Module:
    return nn.Sequential(nn.Linear(size, size), nn.ReLU(), nn.Linear(size, classes))
