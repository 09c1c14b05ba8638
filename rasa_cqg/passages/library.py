"""The folder of texts that a learner can choose from by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz, process

from rasa_cqg.passages.files import FORMATS, read_passage
from rasa_cqg.passages.passage import Passage

# Hidden files, and the lock files that Office leaves beside an open document.
_NOT_TEXTS = (".", "~$")
_MAX_NAME_CHARACTERS = 255
_MISSPELT_NAME_SCORE = 85


@dataclass(frozen=True)
class Library:
    folder: Path

    def names(self) -> list[str]:
        return list(self._files())

    def read(self, name: str) -> Passage:
        """`name` is one of `names()`. It is looked up, and never becomes part of a path."""
        return read_passage(self._files()[name])

    def _files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for path in sorted(self.folder.glob("*")):
            is_text = path.suffix.lower() in FORMATS and not path.name.startswith(_NOT_TEXTS)
            if is_text and path.is_file():
                name = re.sub(r"[-_\s]+", " ", path.stem)
                files[path.name if name in files else name] = path
        return files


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
    stem = re.sub(f"({'|'.join(map(re.escape, FORMATS))})$", "", name.casefold())
    return [word for word in re.findall(r"[^\W_]+", stem) if word not in {"the", "please"}]


def _numbers(words: list[str]) -> list[str]:
    return re.findall(r"\d+", " ".join(words))
