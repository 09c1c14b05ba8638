"""Writing a model folder: weights, settings and a card."""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save

from rasa_cqg.model_folders import FORMAT_VERSION, SETTINGS_FILE, WEIGHTS_FILE, sha256_of
from training.card import CARD_FILE, render_card
from training.tasks import Task


def write_model(
    folder: Path, name: str, task: Task, weights: dict[str, torch.Tensor], runs: list[Any]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Written aside and renamed, so that a kill does not leave half a file.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch)
        halved = {
            key: (weight.half() if weight.is_floating_point() else weight).contiguous()
            for key, weight in weights.items()
        }
        (staged / WEIGHTS_FILE).write_bytes(save(halved))
        settings = {
            "format": FORMAT_VERSION,
            "name": name,
            "description": task.description,
            "weights_sha256": sha256_of(staged / WEIGHTS_FILE),
            "model": asdict(task.settings),
            "runs": runs,
            "scores": {},
        }
        write_settings(staged, settings)
        # The settings go first: after a kill, they show that the folder is this model's.
        for file in (SETTINGS_FILE, CARD_FILE, WEIGHTS_FILE):
            (staged / file).replace(folder / file)


def write_settings(folder: Path, settings: dict[str, Any]) -> None:
    (folder / SETTINGS_FILE).write_text(json.dumps(settings, indent=2) + "\n")
    (folder / CARD_FILE).write_text(render_card(settings), encoding="utf-8")
