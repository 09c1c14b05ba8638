"""The focus network's loss."""

import torch
from torch import Tensor, nn

from rasa_cqg.networks.chunk_reader import masked
from rasa_cqg.networks.focus import FocusNetwork, FocusScores
from training.arrays import Batch


class FocusLoss(nn.Module):
    def __init__(self, network: FocusNetwork, token_weight: float) -> None:
        super().__init__()
        self.network, self.token_weight = network, token_weight

    def forward(self, batch: Batch) -> Tensor:
        # With layers this narrow, casting to bfloat16 costs more time than it saves.
        with torch.autocast(batch["tokens"].device.type, enabled=False):
            chunk_loss, token_loss = focus_losses(self.network.scores(batch), batch["rationale"])
        return chunk_loss + self.token_weight * token_loss


def focus_losses(scores: FocusScores, rationale: Tensor) -> tuple[Tensor, Tensor]:
    """The mean losses over chunks and over tokens. `rationale` is (batch, 2): its start and end.

    Any chunk that overlaps the rationale is right, so their probabilities count together. That
    alone says little about a passage, so the rationale's own tokens are a second target.
    """
    start, end = rationale[:, 0, None, None], rationale[:, 1, None, None]
    is_rationale = (start <= scores.positions) & (scores.positions < end)
    chunk_loss = -masked(scores.chunks, is_rationale.any(-1)).logsumexp(-1)
    token_loss = -(scores.tokens * is_rationale).sum((1, 2)) / is_rationale.sum((1, 2))
    return chunk_loss.mean(), token_loss.mean()
