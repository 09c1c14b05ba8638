"""Operations that ignore padding. A mask is true where there is a real token."""

import torch
from torch import Tensor

# Finite, so that a row of nothing but padding gives numbers and not NaN.
_NEVER = -1e9


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Over the last axis, in full precision."""
    return scores.float().masked_fill(~mask, _NEVER).softmax(dim=-1)


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    """(batch, length, size) to (batch, size). Zero where nothing is marked."""
    weights = mask / mask.sum(dim=1, keepdim=True).clamp(min=1)
    return (weights[:, None].to(states.dtype) @ states)[:, 0]


def preceding(tokens: Tensor) -> Tensor:
    """The token before each, along the last axis. The first has padding before it."""
    return torch.nn.functional.pad(tokens[..., :-1], (1, 0))


def marked_tokens(tokens: Tensor, mask: Tensor) -> Tensor:
    """Each row's marked tokens, moved to its start and padded."""
    order = torch.argsort(~mask, dim=1, stable=True)[:, : max(1, int(mask.sum(dim=1).max()))]
    return (tokens * mask).gather(1, order)
