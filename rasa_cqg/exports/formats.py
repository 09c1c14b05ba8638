"""The formats there are."""

import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rasa_cqg.errors import CqgError
from rasa_cqg.exports.quiz import Quiz


@dataclass(frozen=True)
class Format:
    module: str
    """Of this package, with a `write(quizzes)`. It is imported on use."""
    suffix: str
    is_shuffled: bool = False
    """Its questions are met in any order, so none may lean on the one before it."""
    is_appendable: bool = False
    is_binary: bool = False

    def write(self, quizzes: Sequence[Quiz]) -> bytes:
        if self.is_shuffled:
            quizzes = [
                replace(quiz, questions=[question.standalone for question in quiz.questions])
                for quiz in quizzes
            ]
        content: bytes = pkgutil.resolve_name(f"rasa_cqg.exports.{self.module}:write")(quizzes)
        return content


FORMATS = {
    "text": Format("text", ".txt", is_appendable=True),
    "jsonl": Format("jsonl", ".jsonl", is_appendable=True),
    "md": Format("worksheet", ".md"),
    "csv": Format("spreadsheet", ".csv"),
    "gift": Format("gift", ".gift", is_shuffled=True, is_appendable=True),
    "anki": Format("anki", ".apkg", is_shuffled=True, is_binary=True),
}


def choose_format(name: str | None, output: Path | None) -> Format:
    choices = ", ".join(FORMATS)
    if name is not None:
        if name.lower() not in FORMATS:
            raise CqgError(f"There is no format called {name}. Choose from: {choices}.")
        return FORMATS[name.lower()]
    suffix = (output and output.suffix.lower()) or FORMATS["text"].suffix
    for known in FORMATS.values():
        if known.suffix == suffix:
            return known
    raise CqgError(f"No format is saved as {suffix}. Give --format with one of: {choices}.")
