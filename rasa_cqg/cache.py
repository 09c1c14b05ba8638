"""Folders that are slow to build and safe to delete."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name`, built once, even if builds are killed or start together."""
    root = Path(os.environ.get("RASA_CQG_CACHE") or user_cache_path("rasa-cqg"))
    folder = root / name
    if not folder.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f"{name}.lock"):
            if not folder.is_dir():
                partial = root / f"{name}.part"
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                partial.rename(folder)
    return folder
