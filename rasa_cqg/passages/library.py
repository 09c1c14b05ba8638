"""The folder of texts and prepared quizzes that a learner can choose from by name."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rasa_cqg.errors import TextError
from rasa_cqg.passages.files import FORMATS, read_passage
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.quiz_files import QUIZ_SUFFIX, is_quiz_file, quiz_titles

# Hidden files, and the lock files that Office leaves beside an open document.
_NOT_TEXTS = (".", "~$")
_MAX_NAME_CHARACTERS = 255
_MISSPELT_NAME_SCORE = 85
_SUFFIXES = (*FORMATS, QUIZ_SUFFIX)


class Entry(NamedTuple):
    path: Path
    part: int = 0
    """Which of the quizzes in a `jsonl` file."""


@dataclass(frozen=True)
class Library:
    folder: Path

    def names(self) -> list[str]:
        return list(self._entries())

    def find(self, name: str) -> Entry:
        """`name` is one of `names()`. It is looked up, and never becomes part of a path."""
        if not (entry := self._entries().get(name)):
            raise TextError("It is no longer in the library.")
        return entry

    def read(self, name: str) -> Passage:
        return read_passage(self.find(name).path)

    def _entries(self) -> dict[str, Entry]:
        paths = [
            path
            for path in self.folder.glob("*")
            if path.suffix.lower() in _SUFFIXES
            and not path.name.startswith(_NOT_TEXTS)
            and path.is_file()
        ]
        entries: dict[str, Entry] = {}
        # Texts choose first, so that one keeps its name when its quiz is put beside it.
        for path in sorted(paths, key=lambda path: (is_quiz_file(path), path)):
            name = re.sub(r"[-_\s]+", " ", path.stem)
            if not is_quiz_file(path):
                entries[path.name if name in entries else name] = Entry(path)
                continue
            for part, wanted in enumerate(_quiz_names(name, quiz_titles(path))):
                entries[_unused(wanted, entries)] = Entry(path, part)
        return dict(sorted(entries.items(), key=lambda item: item[1]))


def _quiz_names(file_name: str, titles: Sequence[str]) -> list[str]:
    if len(titles) <= 1:
        return [file_name]
    return [f"{file_name}: {title or number}" for number, title in enumerate(titles, start=1)]


def _unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name} quiz {number}" for number in count(2))
    return next(free for free in chain([name, f"{name} quiz"], numbered) if free not in taken)


def match_name(typed: str, names: Sequence[str]) -> str | None:
    """The one name that `typed` spells, misspells or is part of."""
    if len(typed) > _MAX_NAME_CHARACTERS or not (wanted := _name_words(typed)):
        return None
    if typed in names:
        return typed
    words = {name: _name_words(name) for name in names}
    exact = [name for name in names if words[name] == wanted]
    partial = [name for name in names if set(wanted) <= set(words[name])]
    # "Chapter 12" is not a misspelling of "chapter 13".
    spellings = {n: " ".join(w) for n, w in words.items() if _numbers(w) == _numbers(wanted)}
    misspelt = process.extract(
        " ".join(wanted), spellings, scorer=fuzz.ratio, score_cutoff=_MISSPELT_NAME_SCORE
    )
    matches = exact or partial or [name for _, _, name in misspelt]
    return matches[0] if len(matches) == 1 else None


def _name_words(name: str) -> list[str]:
    stem = re.sub(f"({'|'.join(map(re.escape, _SUFFIXES))})$", "", name.casefold())
    return [word for word in re.findall(r"[^\W_]+", stem) if word not in {"the", "please"}]


def _numbers(words: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))
