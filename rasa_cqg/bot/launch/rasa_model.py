"""Rasa's own small model, trained again whenever its sources change."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

import rasa
from filelock import FileLock
from rasa.shared.importers.importer import TrainingDataImporter

import rasa_cqg.bot
from rasa_cqg.errors import CqgError

_MODELS = Path("models")


def current_model(on_training: Callable[[], None]) -> Path:
    """The archive for the project in the working directory."""
    archive = _MODELS / f"cqg-{_fingerprint()}.tar.gz"
    Path(".rasa").mkdir(exist_ok=True)
    with FileLock(".rasa/training.lock"):
        if not archive.exists():
            on_training()
            _train(archive)
    return archive


def _fingerprint() -> str:
    # Through the importer, so that the data counts wherever the project keeps it.
    data = TrainingDataImporter.load_from_config("config.yml", "domain.yml", ["data"])
    parts = [data.get_domain(), data.get_nlu_data(), data.get_stories()]
    digest = hashlib.sha256("".join(part.fingerprint() for part in parts).encode())
    for source in [Path("config.yml"), *sorted(Path(rasa_cqg.bot.__file__).parent.glob("*.py"))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


def _train(archive: Path) -> None:
    _MODELS.mkdir(exist_ok=True)
    # Trained aside and renamed, so that a kill leaves no half-written archive to be loaded.
    with tempfile.TemporaryDirectory(dir=".rasa") as scratch:
        result = rasa.train("domain.yml", "config.yml", ["data"], output=scratch)
        if not result.model:
            raise CqgError("Rasa's model could not be trained. Run `rasa train` to see why.")
        for stale in _MODELS.glob("cqg-*.tar.gz"):
            stale.unlink()
        Path(result.model).replace(archive)
