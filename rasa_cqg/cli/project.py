"""Which bot project the commands run."""

import hashlib
import shutil
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from rasa_cqg.bot import template
from rasa_cqg.errors import CqgError

_ENDPOINTS = Path("endpoints.yml")
_REPLACED_FOLDERS = ("bot_project/data", "bot_project/tests")


def find_project() -> Path:
    """The working directory if its bot uses the plugin, else the checkout or the per-user bot."""
    if _uses_the_plugin(Path.cwd()):
        return Path.cwd()
    if template.is_checkout():
        return template.CHECKOUT
    folder = user_data_path("rasa-cqg") / "bot"
    try:
        refresh(folder, template.template_files())
    except OSError as error:
        raise CqgError(
            f"Cannot write in {folder}: {error.strerror}. "
            "Make a bot elsewhere with `rasa-cqg init DIR`, and run this in that folder."
        ) from None
    return folder


def refresh(folder: Path, files: dict[Path, bytes]) -> None:
    """Brings a bot up to `files`. Its conversations, its store's address and its library stay."""
    version = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
    # Private, since it will hold the user's texts and replies.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    stamp = folder / ".template"
    with FileLock(folder / ".template.lock"):
        is_new = not stamp.exists()
        is_stale = is_new or stamp.read_text() != version
        for replaced in _REPLACED_FOLDERS if is_stale else ():
            shutil.rmtree(folder / replaced, ignore_errors=True)
        for name, content in files.items():
            is_missing = not (folder / name).exists()
            if name.is_relative_to(template.LIBRARY):
                is_wanted = is_new and is_missing  # A sample that was deleted stays so.
            else:
                is_wanted = is_missing or (is_stale and name != _ENDPOINTS)
            if is_wanted:
                _write(folder / name, content)
        # Last, so that a refresh that was cut short is done again.
        if is_stale:
            _write(stamp, version.encode())


def _uses_the_plugin(folder: Path) -> bool:
    try:
        return b"QuizPolicy" in (folder / "config.yml").read_bytes()
    except OSError:
        return False


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.part")
    partial.write_bytes(content)
    partial.replace(path)
