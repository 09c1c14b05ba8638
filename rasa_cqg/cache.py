"""Folders that are slow to build and safe to delete."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_cache_path

from rasa_cqg.errors import ModelError


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name`, built once, even if builds are killed or start together."""
    folder = Path(os.environ.get("RASA_CQG_CACHE") or user_cache_path("rasa-cqg")) / name
    if folder.is_dir():
        _remove_drafts(folder)
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with _lock(folder):
            if not folder.is_dir():
                _build(folder, build)
    except OSError as error:
        raise ModelError(
            f"{folder} cannot be written: {error.strerror or error}. "
            "RASA_CQG_CACHE can name another place for the cache."
        ) from error
    return folder


def _lock(folder: Path) -> BaseFileLock:
    """Says so if it is taken, since the wait can last minutes."""
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another process, which is preparing {folder}.", file=sys.stderr)
    else:
        lock.release()
    return lock


def _build(folder: Path, build: Callable[[Path], None]) -> None:
    _remove_drafts(folder)
    # A converter outlives a parent that is killed, and goes on writing. So no name is used twice.
    draft = folder.with_name(f"{folder.name}.{secrets.token_hex(4)}.part")
    try:
        draft.mkdir()
        build(draft)
        # Or a power cut could leave the new name on files that never reached the disk.
        for path in filter(Path.is_file, draft.rglob("*")):
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        draft.rename(folder)
    finally:
        _remove_drafts(folder)


def _remove_drafts(folder: Path) -> None:
    for draft in folder.parent.glob(f"{folder.name}.*part"):
        shutil.rmtree(draft, ignore_errors=True)
