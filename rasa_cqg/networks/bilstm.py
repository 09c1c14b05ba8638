"""A bidirectional LSTM that padding cannot reach."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from rasa_cqg.networks.sequence_dropout import SequenceDropout

# A batch of uneven rows is read in two parts, so that its few long rows do not pad all the others.
_SHORT_SHARE = 0.75
_MIN_ROWS_TO_SPLIT = 32


class BiLstm(nn.Module):
    """Packed sequences miss the fused CPU kernel. So each direction is a plain LSTM, and the
    backward one reads each row reversed, with its padding still at the end."""

    def __init__(self, input_size: int, size: int, *, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [input_size, *[size] * (layers - 1)]
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(width, size // 2, batch_first=True) for width in sizes)
            for _ in range(2)
        )
        self.dropout = SequenceDropout(dropout)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """(batch, length, input_size) to (batch, length, size), with zeros at the padding."""
        lengths, order = mask.sum(dim=1).sort()
        split, width = int(_SHORT_SHARE * len(order)), mask.shape[1]
        if len(order) < _MIN_ROWS_TO_SPLIT or lengths[split] > _SHORT_SHARE * width:
            return self._read(inputs, mask)
        short, long, cut = order[:split], order[split:], max(1, int(lengths[split - 1]))
        short_states = self._read(inputs[:, :cut].index_select(0, short), mask[short, :cut])
        long_states = self._read(inputs.index_select(0, long), mask[long])
        states = torch.cat([pad(short_states, (0, 0, 0, width - cut)), long_states])
        return states.index_select(0, order.argsort())

    def _read(self, states: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(mask.numel(), device=mask.device).view_as(mask)
        mirrored = 2 * places[:, :1] + mask.sum(dim=1, keepdim=True) - 1 - places
        reversal = torch.where(mask, mirrored, places).flatten()

        def reverse(rows: Tensor) -> Tensor:
            return rows.flatten(0, 1).index_select(0, reversal).view(rows.shape)

        for layer, (forward, backward) in enumerate(
            zip(self.forwards, self.backwards, strict=True)
        ):
            states = self.dropout(states) if layer else states
            states = torch.cat([forward(states)[0], reverse(backward(reverse(states))[0])], dim=-1)
        return states * mask[..., None]


def final_states(states: Tensor, mask: Tensor) -> Tensor:
    """(batch, size): each direction's state once it has read the whole row."""
    forward, backward = states.chunk(2, dim=-1)
    last = (mask.sum(dim=1) - 1).clamp(min=0)
    return torch.cat([forward[torch.arange(len(last)), last], backward[:, 0]], dim=-1)
