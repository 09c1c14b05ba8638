"""The question decoder, shared by CCNet and the answer-free model."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from rasa_cqg.networks.context_gate import ContextGate
from rasa_cqg.networks.copy_output import Candidates, CopyOutput
from rasa_cqg.networks.frozen_vectors import FrozenVectors
from rasa_cqg.networks.history_attention import HistoryAttention, HistoryReading
from rasa_cqg.networks.masking import preceding
from rasa_cqg.networks.memory import Memory
from rasa_cqg.networks.sequence_dropout import SequenceDropout
from rasa_cqg.networks.source_attention import SourceAttention
from rasa_cqg.networks.wording_settings import WordingSettings


class Decoding(NamedTuple):
    """A pass over known questions."""

    log_probabilities: Tensor
    """(batch, steps), of the questions' own tokens. Zero at the padding."""
    losses: Tensor
    """(batch): the negative log-likelihood and the weighted coverage loss, summed over steps."""
    out: Tensor
    """(batch, steps, size)"""
    history: HistoryReading | None


class DecoderState(NamedTuple):
    """Each is (batch, beams, ...)."""

    hidden: Tensor
    cell: Tensor
    coverage: Tensor


class Decoder(nn.Module):
    """The LSTM is not fed what attention read, so training runs all its steps in one call."""

    def __init__(
        self, vectors: FrozenVectors, settings: WordingSettings, *, history_attention: bool
    ) -> None:
        super().__init__()
        size, vector_size = settings.hidden_size, settings.vector_size
        self.vectors, self.coverage_weight = vectors, settings.coverage_weight
        self.dropout = SequenceDropout(settings.dropout)
        self.lstm = nn.LSTM(vector_size + size, size, batch_first=True)
        self.attention = SourceAttention(size)
        self.history_attention = HistoryAttention(size) if history_attention else None
        self.gate = ContextGate(vector_size + size, size * (1 + history_attention), size)
        self.output = CopyOutput(vectors, size, settings.output_tokens)

    def forward(self, memory: Memory, questions: Tensor) -> Decoding:
        """`questions` is (batch, steps), each with its end token. Padding is the first input."""
        previous = preceding(questions)
        words = self.dropout(self.vectors(previous))
        start = memory.summary[None].contiguous()
        hidden = self.dropout(self.lstm(self._inputs(words, memory), (start, start))[0])
        attention, coverage_losses = self.attention(hidden, previous, memory)
        out, history = self._read(words, hidden, attention, memory)
        mask = questions != 0
        # About half of a batch's steps are padding, and the output layer is the widest.
        sources = memory.tokens[:, None].expand_as(attention)
        real = self.output(out[mask], attention[mask], sources[mask], questions[mask])
        log_probabilities = torch.zeros_like(coverage_losses).masked_scatter(mask, real)
        losses = self.coverage_weight * coverage_losses * mask - log_probabilities
        return Decoding(log_probabilities, losses.sum(dim=1), out, history)

    def start(self, memory: Memory, beams: int) -> DecoderState:
        start = memory.summary[:, None].expand(-1, beams, -1)
        return DecoderState(start, start, start.new_zeros(len(start), beams, memory.keys.shape[1]))

    def step(
        self, memory: Memory, previous: Tensor, state: DecoderState, candidates: Candidates
    ) -> tuple[Tensor, DecoderState]:
        """Log-probabilities (batch, beams, candidates) of the token after `previous`."""
        words = self.vectors(previous)
        # One cell, because the whole-sequence kernel repacks the weights at every call.
        hidden, cell = (
            part.view(state.hidden.shape)
            for part in torch.lstm_cell(
                self._inputs(words, memory).flatten(0, 1),
                (state.hidden.flatten(0, 1), state.cell.flatten(0, 1)),
                *self.lstm.parameters(),
            )
        )
        attention = self.attention.step(hidden, previous, memory, state.coverage)
        out, _ = self._read(words, hidden, attention, memory)
        return (
            self.output.distribution(out, attention, candidates),
            DecoderState(hidden, cell, state.coverage + attention),
        )

    def _inputs(self, words: Tensor, memory: Memory) -> Tensor:
        return torch.cat([words, memory.summary[:, None].expand(-1, words.shape[1], -1)], dim=-1)

    def _read(
        self, words: Tensor, hidden: Tensor, attention: Tensor, memory: Memory
    ) -> tuple[Tensor, HistoryReading | None]:
        read, history = attention @ memory.states, None
        if self.history_attention:
            history = self.history_attention(hidden, memory.history)
            read = torch.cat([read, history.context], dim=-1)
        out = self.gate(torch.cat([words, hidden], dim=-1), self.dropout(read))
        return self.dropout(out), history
