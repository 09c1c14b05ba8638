"""Equations 10 to 13: how much the next word follows from the question, or from what is read."""

import torch
from torch import Tensor, nn


class ContextGate(nn.Module):
    def __init__(self, written_size: int, read_size: int, size: int) -> None:
        super().__init__()
        self.gate = nn.Linear(written_size + read_size, size)
        self.aim = nn.Linear(written_size, size)
        self.source = nn.Linear(read_size, size)

    def forward(self, written: Tensor, read: Tensor) -> Tensor:
        """`written` is the paper's [w; h] and `read` its [c; his]."""
        z = torch.sigmoid(self.gate(torch.cat([written, read], dim=-1)))
        return torch.tanh((1 - z) * self.aim(written) + z * self.source(read))
