"""Word vectors that are neither trained nor saved."""

import torch
from torch import Tensor, nn


class FrozenVectors(nn.Module):
    table: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("table", table, persistent=False)

    def forward(self, tokens: Tensor) -> Tensor:
        vectors, device = nn.functional.embedding(tokens, self.table), tokens.device.type
        is_mixed = torch.is_autocast_enabled(device)
        return vectors.to(torch.get_autocast_dtype(device)) if is_mixed else vectors
