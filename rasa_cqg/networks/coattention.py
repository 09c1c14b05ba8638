"""Equations 2 and 3: states take in the part of the rationale that they match."""

from torch import Tensor, nn

from rasa_cqg.networks.masking import masked_softmax


class CoAttention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.match = nn.Linear(size, size, bias=False)

    def forward(self, states: Tensor, rationale: Tensor, rationale_mask: Tensor) -> Tensor:
        """`states` is (batch, length, size) and `rationale` (batch, tokens, size)."""
        # STᵀ(W P), multiplied from the left because the rationale is the shorter.
        scores = states @ (rationale @ self.match.weight).mT
        return states + masked_softmax(scores, rationale_mask[:, None]) @ rationale
