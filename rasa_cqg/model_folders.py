"""Finding, checking and describing the folders that hold trained models."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_cqg.errors import ModelError

FORMAT_VERSION = 1
SETTINGS_FILE = "settings.json"
WEIGHTS_FILE = "weights.safetensors"

_PACKAGE = Path(__file__).parent


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    settings: dict[str, Any]

    @property
    def weights(self) -> Path:
        return self.path / WEIGHTS_FILE

    @classmethod
    def find(cls, name: str) -> "ModelFolder":
        """The model of that name under `RASA_CQG_MODELS`, or else the shipped one."""
        if own_models := os.environ.get("RASA_CQG_MODELS"):
            if not Path(own_models).is_dir():
                raise ModelError(f"RASA_CQG_MODELS names {own_models}, which is not a folder.")
            if (Path(own_models) / name).exists():
                return cls.open(Path(own_models) / name)
        return cls.open(_shipped_models() / name)

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        try:
            settings = json.loads((path / SETTINGS_FILE).read_bytes())
            version, checksum = settings["format"], settings["weights_sha256"]
            if version > FORMAT_VERSION:
                raise ModelError(f"The model in {path} needs a newer release of rasa-cqg.")
            is_whole = sha256_of(path / WEIGHTS_FILE) == checksum
        except FileNotFoundError as error:
            raise _unusable(path, f"{Path(error.filename).name} is missing") from None
        except (OSError, ValueError, KeyError, TypeError):
            raise _unusable(path, f"{SETTINGS_FILE} cannot be read") from None
        if not is_whole:
            raise _unusable(path, f"{WEIGHTS_FILE} is damaged")
        return cls(path, settings)


def sha256_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _shipped_models() -> Path:
    # A wheel holds the models inside the package; a checkout holds them beside it.
    packaged = _PACKAGE / "models"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "models"


def _unusable(path: Path, cause: str) -> ModelError:
    return ModelError(
        f"The model in {path} cannot be used: {cause}. To restore a shipped model, run "
        f"`git restore models/{path.name}` in the checkout, or reinstall rasa-cqg. "
        "To restore your own, run its `python -m training train` command again."
    )
