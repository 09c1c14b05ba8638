"""The model folder that a command is pointed at."""

import json
from contextlib import suppress
from pathlib import Path

from rasa_cqg.model_folders import SETTINGS_FILE, WEIGHTS_FILE, ModelFolder
from training.card import CARD_FILE
from training.errors import TrainingError


def named_folder(name: str, path: Path | None) -> ModelFolder:
    """The `name` model at `path`, or else the one in use."""
    folder = ModelFolder.open(path) if path else ModelFolder.find(name)
    if folder.settings["name"] != name:
        raise TrainingError(f"{folder.path} holds a {folder.settings['name']} model, not {name}.")
    return folder


def output_folder(name: str, out: Path | None, work: Path) -> Path:
    """Where a run writes its model. It may replace an earlier `name` model, and nothing else."""
    path = out or work / "models" / name
    if path.is_file():
        raise TrainingError(f"{path} is a file. Give --out a folder.")
    with suppress(OSError, ValueError, KeyError, TypeError):
        if json.loads((path / SETTINGS_FILE).read_bytes())["name"] == name:
            return path
    for file in (SETTINGS_FILE, CARD_FILE, WEIGHTS_FILE):
        if (path / file).exists():
            raise TrainingError(
                f"{path} has a {file} that is no earlier {name} model's. "
                "Training would replace it, so give --out another folder."
            )
    return path
