"""What a run needs to carry on after a kill."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import nn

from training.errors import TrainingError


@dataclass
class Progress:
    seconds: float = 0.0
    steps: int = 0
    batches: int = 0
    """Over all devices, so that a run can resume on another number of them."""
    examples: int = 0
    best_loss: float | None = None
    """On held-out stories."""


def trained_weights(model: nn.Module) -> dict[str, torch.Tensor]:
    """Without the frozen weights, which come from a pretrained model."""
    return {
        name: weight.detach().cpu()
        for name, weight in model.named_parameters()
        if weight.requires_grad
    }


def load_trained_weights(model: nn.Module, weights: dict[str, torch.Tensor]) -> None:
    shapes = {name: weight.shape for name, weight in trained_weights(model).items()}
    if shapes != {name: weight.shape for name, weight in weights.items()}:
        raise TrainingError("The saved weights do not fit the model that the run file describes.")
    model.load_state_dict(weights, strict=False)


def save_checkpoint(
    path: Path, model: nn.Module, optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    state = {
        "weights": trained_weights(model),
        "optimizer": optimizer.state_dict(),
        "progress": asdict(progress),
    }
    # Renamed into place, so a kill while writing leaves the last checkpoint whole.
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def load_checkpoint(path: Path, model: nn.Module, optimizer: torch.optim.Optimizer) -> Progress:
    state = torch.load(path, map_location="cpu", weights_only=True)
    load_trained_weights(model, state["weights"])
    optimizer.load_state_dict(state["optimizer"])
    return Progress(**state["progress"])
