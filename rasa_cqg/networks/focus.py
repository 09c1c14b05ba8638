"""The focus network: which chunk of the passage the next question is about.

A batch holds rows of integers, padded with zeros. Positions count tokens.

    tokens                          the passage
    chunk_ends, sentence_starts     positions
    evidence_starts, evidence_ends  positions, the latest turn first; at least `turns` of each
    turn                            how many turns came before
    history, history_parts          the last turns' tokens, and which question or answer each is in
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from rasa_cqg.networks.bilstm import BiLstm
from rasa_cqg.networks.chunk_reader import ChunkReader, masked, two_linear_layers
from rasa_cqg.networks.focus_features import feature_count, token_features
from rasa_cqg.networks.masking import masked_mean


class FocusScores(NamedTuple):
    chunks: Tensor
    """Log-probabilities, (batch, chunks)."""
    tokens: Tensor
    """Log-probabilities over all of a row's tokens, (batch, chunks, longest chunk)."""
    positions: Tensor
    """Where those tokens are in the passage, and -1 for padding."""


class FocusNetwork(nn.Module):
    def __init__(self, vectors: Tensor, *, size: int, turns: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.turns = turns
        self.position = nn.Linear(feature_count(turns), 2 * size)
        self.last_turn = nn.Linear(2 * size, 2 * size, bias=False)
        self.features = nn.Linear(2 * size, size)
        self.reader = ChunkReader(vectors, size=size, history_parts=2 * turns, dropout=dropout)
        self.token_score = two_linear_layers(size, 1)
        self.chunks_lstm = BiLstm(size + 1, size, layers=1, dropout=0.0)
        self.chunk_score = two_linear_layers(size, 1)

    def forward(self, batch: Mapping[str, Tensor]) -> Tensor:
        return self.scores(batch).chunks

    def scores(self, batch: Mapping[str, Tensor]) -> FocusScores:
        positions, is_token = _chunk_positions(batch["chunk_ends"])
        history = self.reader.read_history(batch)
        # What was just said changes what a distance means: after a "yes", askers tend to stay.
        last_turn = [masked_mean(history.states, batch["history_parts"] == part) for part in (1, 2)]
        hidden = self.position(token_features(batch, self.turns))
        hidden = hidden + self.last_turn(torch.cat(last_turn, -1))[:, None]
        features = _at(self.features(hidden.relu()), positions)
        chunks = _at(batch["tokens"], positions) * is_token
        # Added again, so that exact positions need not survive the LSTM.
        states = features + self.reader(chunks, features, history)

        tokens = masked(self.token_score(states)[..., 0], is_token)
        tokens = tokens.flatten(1).log_softmax(-1).reshape_as(tokens)
        # A chunk is summed up by its likeliest tokens, and by how likely they are together.
        summaries = (tokens.softmax(-1)[..., None] * states).sum(2)
        share = tokens.exp().sum(-1, keepdim=True)
        is_chunk = is_token[..., 0]
        modelled = self.chunks_lstm(torch.cat([summaries, share], -1), is_chunk)
        scores = self.chunk_score(modelled) + (share + 1e-6).log()
        return FocusScores(
            masked(scores[..., 0], is_chunk).log_softmax(-1),
            tokens,
            positions.masked_fill(~is_token, -1),
        )


def _at(values: Tensor, positions: Tensor) -> Tensor:
    """From (batch, tokens, ...), each row's entries at its own `positions`."""
    rows = torch.arange(values.size(0), device=values.device)[:, None, None]
    picked = values.flatten(0, 1).index_select(0, (positions + rows * values.size(1)).flatten())
    return picked.reshape(*positions.shape, *values.shape[2:])


def _chunk_positions(ends: Tensor) -> tuple[Tensor, Tensor]:
    """Each chunk's positions, (batch, chunks, longest chunk), and which of them are not padding."""
    starts = torch.cat([0 * ends[:, :1], ends[:, :-1]], 1)
    longest = (ends - starts).max()
    positions = starts[..., None] + torch.arange(longest, device=ends.device)  # type: ignore[call-overload]
    is_token = positions < ends[..., None]
    return positions * is_token, is_token
