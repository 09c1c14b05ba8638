"""The YAML file that describes one training run."""

import dataclasses
import typing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from training.errors import TrainingError

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Schedule:
    budget_minutes: float
    """The learning rate reaches zero, and the run ends, after this much training."""
    batch_size: int
    learning_rate: float
    warmup_share: float = 0.03
    weight_decay: float = 0.0
    max_gradient_norm: float = 1.0
    validate_minutes: float = 10.0
    validation_examples: int = 500
    checkpoint_minutes: float = 2.0
    seed: int = 1

    def __post_init__(self) -> None:
        for name in ("budget_minutes", "batch_size", "learning_rate", "validation_examples"):
            if getattr(self, name) <= 0:
                raise TrainingError(f"{name} must be above 0.")


def read_run_file(path: Path, model_settings: type[T]) -> tuple[Schedule, T]:
    try:
        document = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise TrainingError(f"The run file {path} cannot be read: {error}") from None
    if not isinstance(document, dict) or set(document) != {"schedule", "model"}:
        raise TrainingError(f"{path} must have two sections, schedule and model.")
    return (
        _section(Schedule, document["schedule"], f"{path}, schedule"),
        _section(model_settings, document["model"], f"{path}, model"),
    )


def _section(settings: type[T], values: Any, place: str) -> T:
    kinds = typing.get_type_hints(settings)
    if not isinstance(values, dict):
        raise TrainingError(f"{place}: expected settings, from {', '.join(kinds)}.")
    checked = {}
    for name, value in values.items():
        if name not in kinds:
            raise TrainingError(f"{place}: unknown setting {name}. Choose from {', '.join(kinds)}.")
        checked[name] = _checked(value, kinds[name], f"{place}: {name}")
    for setting in dataclasses.fields(settings):  # type: ignore[arg-type]
        if setting.default is dataclasses.MISSING and setting.name not in values:
            raise TrainingError(f"{place}: {setting.name} is missing.")
    return settings(**checked)


def _checked(value: Any, kind: Any, place: str) -> Any:
    try:
        # YAML reads `45` as an integer and `1e-3` as a string.
        value = float(value) if kind is float else value
    except (TypeError, ValueError):
        raise TrainingError(f"{place} should be a number, not {value!r}.") from None
    if not isinstance(value, kind):
        raise TrainingError(f"{place} should be {getattr(kind, '__name__', kind)}, not {value!r}.")
    return value
