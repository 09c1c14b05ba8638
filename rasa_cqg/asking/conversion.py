"""Models in the form that serving reads, made once by a process that may import torch."""

import hashlib
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from rasa_cqg.cache import cached_folder
from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder

# Raise it when a converter writes something else, so that no older folder is read.
_LAYOUT = 2


def converted_folder(folder: ModelFolder, convert: Callable[[Path], None]) -> Path:
    """What `convert` wrote for these weights and settings, now or at an earlier start."""
    settings = folder.settings
    identity = json.dumps([settings["weights_sha256"], settings["model"]], sort_keys=True)
    return cached_conversion(settings["name"], identity, convert)


def cached_conversion(name: str, identity: str, convert: Callable[[Path], None]) -> Path:
    digest = hashlib.sha256(f"{_LAYOUT} {identity}".encode()).hexdigest()[:16]
    return cached_folder(f"{name}-{digest}", convert)


def run_converter(module: str, *inputs: Path, folder: ModelFolder, out: Path, needs: str) -> None:
    """Runs `python -m module [INPUTS] MODEL OUT`, so that torch leaves memory with the process."""
    command = [sys.executable, "-m", module, *map(str, [*inputs, folder.path, out])]
    if status := subprocess.run(command, stdout=2).returncode:
        raise ModelError(
            f"Converting the model in {folder.path} failed with status {status}. It needs {needs}."
        )


def unloadable(converted: Path, error: Exception) -> ModelError:
    return ModelError(
        f"The converted model in {converted} cannot be loaded ({error}). "
        "Delete that folder, and it is rebuilt at the next start."
    )
