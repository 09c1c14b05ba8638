"""Writing an export without losing what is on the disk already."""

import os
import secrets
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from rasa_cqg.errors import CqgError


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Raises now, before the work, what `save` would raise after it."""
    try:
        if path.is_dir():
            raise CqgError(f"{path} is a folder. Name a file in it.")
        if any(_is_same(path, source) for source in inputs):
            raise CqgError(f"{path} is one of the texts. Choose another name for the quiz.")
        if path.exists() and not os.access(path, os.W_OK):
            raise CqgError(f"{path} cannot be written: it is read-only.")
        if not _is_stream(path):
            TemporaryFile(dir=_real(path).parent).close()
    except OSError as error:
        raise _unwritable(path, error) from None


def save(path: Path, content: bytes) -> None:
    """All or nothing: an existing file is replaced only by a complete one."""
    target = _real(path)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if _is_stream(path):
            path.write_bytes(content)
            return
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def path_for_partial(path: Path) -> Path:
    """Where an incomplete export goes, so that it replaces nothing."""
    if not path.is_file() or not path.stat().st_size:
        return path
    names = (path.with_stem(f"{path.stem}-partial-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return _real(path) == _real(other)


def _real(path: Path) -> Path:
    # Unlike `resolve`, this does not raise on a loop of links.
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/stdout, is written to and never replaced."""
    return path.exists() and not path.is_file()


def _unwritable(path: Path, error: OSError) -> CqgError:
    return CqgError(f"{path} cannot be written: {error.strerror}.")
