"""The model folder that a command is pointed at."""

from pathlib import Path

from rasa_cqg.model_folders import ModelFolder
from training.errors import TrainingError


def named_folder(name: str, path: Path | None) -> ModelFolder:
    """The `name` model at `path`, or else the one in use."""
    folder = ModelFolder.open(path) if path else ModelFolder.find(name)
    if folder.settings["name"] != name:
        raise TrainingError(f"{folder.path} holds a {folder.settings['name']} model, not {name}.")
    return folder
