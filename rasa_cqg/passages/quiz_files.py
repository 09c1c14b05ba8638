"""What the library needs to know of a `jsonl` file: its quizzes, and what they are called."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from rasa_cqg.errors import TextError
from rasa_cqg.passages.characters import decode
from rasa_cqg.passages.files import read_file
from rasa_cqg.passages.json_lines import Located, json_values

QUIZ_SUFFIX = ".jsonl"


def is_quiz_file(path: Path) -> bool:
    return path.suffix.lower() == QUIZ_SUFFIX


def quiz_records(content: str) -> Iterator[Located]:
    """Quizzes may follow one another, or stand in a list."""
    for value, line in json_values(content):
        for record in value if isinstance(value, list) else [value]:
            yield Located(record, line)


def title_from(source: str) -> str:
    """A file's name without its folder and suffix, or else what the teacher typed."""
    is_file = re.search(r"\.[a-zA-Z]{2,8}$", source)
    title = re.sub("[-_]", " ", PureWindowsPath(source).stem) if is_file else source
    return " ".join("".join(c if c.isprintable() else " " for c in title).split())


def quiz_titles(path: Path) -> tuple[str, ...]:
    """Empty for a file that is not JSON, whose mistake is named when it is chosen."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return _titles(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1024)
def _titles(path: Path, *_version: int) -> tuple[str, ...]:
    """Remembered, since most turns list the library and a file may hold a book."""
    try:
        return tuple(_title(found) for found in quiz_records(decode(read_file(path))))
    except TextError:
        return ()


def _title(found: Located) -> str:
    source = found.value.get("source") if isinstance(found.value, dict) else None
    return title_from(source.value) if source and isinstance(source.value, str) else ""
