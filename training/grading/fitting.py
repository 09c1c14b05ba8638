"""Fitting the grader's combiner to rows of features."""

import numpy as np
import torch
from numpy.typing import NDArray

from rasa_cqg.grading.combiner import log_odds_right

_HIDDEN = 32
_STEPS = 600
_DECAY = 3e-3


def fit_combiner(
    rows: NDArray[np.float32], is_right: NDArray[np.float32], importance: NDArray[np.float32]
) -> dict[str, NDArray[np.float32]]:
    """`rows` is (replies, features), and the others are (replies,)."""
    features, labels, shares = map(torch.tensor, (rows, is_right, importance / importance.sum()))
    width, generator = features.shape[1], torch.Generator().manual_seed(0)
    fixed = {"mean": features.mean(dim=0), "spread": features.std(dim=0).clamp(min=0.1)}
    learnt = {
        "hidden": 0.2 * torch.randn(width, _HIDDEN, generator=generator),
        "hidden_bias": torch.zeros(_HIDDEN),
        "output": 0.2 * torch.randn(_HIDDEN, generator=generator),
        "direct": torch.zeros(width),
        "bias": torch.zeros(()),
    }
    parameters = [weight.requires_grad_() for weight in learnt.values()]
    optimizer = torch.optim.Adam(parameters, lr=0.02, weight_decay=_DECAY)
    for _ in range(_STEPS):
        optimizer.zero_grad()
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            log_odds_right(features, fixed | learnt), labels, shares, reduction="sum"
        )
        torch.autograd.backward(loss)
        optimizer.step()
    return {name: weight.detach().numpy() for name, weight in (fixed | learnt).items()}
