"""Equations 4 and 5: one attention over the passage's tokens and the history's words."""

import torch
from torch import Tensor, nn


class JointKeys(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.passage, self.word, self.pair = (nn.Linear(size, size, bias=False) for _ in range(3))

    def forward(self, passage: Tensor, words: Tensor, pairs: Tensor) -> Tensor:
        """Keys for the passage (batch, length, size), then the words (batch, pairs, words, size).

        A word's weight is exp(word score) × exp(pair score) before normalising. Both scores are
        linear in the decoder's state, so adding the two keys here gives that product at each step.
        """
        history = self.word(words) + self.pair(pairs)[:, :, None]
        return torch.cat([self.passage(passage), history.flatten(1, 2)], dim=1)
