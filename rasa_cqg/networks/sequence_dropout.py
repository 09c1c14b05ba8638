"""Dropout with one mask for all the steps of a sequence (Gal and Ghahramani)."""

from torch import Tensor, nn


class SequenceDropout(nn.Dropout):
    """It also suits a CPU, which is slow to draw a mask for every step."""

    def forward(self, input: Tensor) -> Tensor:
        """(batch, length, size)."""
        if not self.training:
            return input
        return input * super().forward(input.new_ones(len(input), 1, input.shape[-1]))
