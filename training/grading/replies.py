"""Labelled replies, from files."""

import gzip
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from rasa_cqg.grading.verdicts import Verdict
from training.corpora.records import field, naming_errors
from training.errors import TrainingError

T = TypeVar("T")


@dataclass(frozen=True)
class Reply:
    question: str
    references: tuple[str, ...]
    text: str
    evidence: str
    label: str
    """A verdict, or SemEval's "contradictory"."""
    split: str = ""

    @property
    def is_right(self) -> bool:
        return self.label == Verdict.CORRECT


def read_replies(path: Path) -> list[Reply]:
    """Rows as `rasa-cqg grade` reads them, each with a `label` or with `correct`."""
    return read_rows(path, _reply)


def read_rows(path: Path, read: Callable[[Any], T]) -> list[T]:
    """What `read` makes of each row of a JSON Lines file, which may be gzipped."""
    rows = []
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(file, 1):
                with naming_errors(f"line {number}"):
                    rows += [read(json.loads(line))] if line.strip() else []
    except (ValueError, EOFError) as error:
        raise TrainingError(f"{path}: {error}.") from None
    return rows


def read_scientsbank(path: Path, split: str) -> list[Reply]:
    replies = [reply for reply in read_replies(path) if reply.split == f"sciEntsBank {split}"]
    if not replies:
        raise TrainingError(f'{path} has no row with corpus "sciEntsBank" and split "{split}".')
    return replies


def split_by_question(replies: list[Reply], share: float) -> tuple[list[Reply], list[Reply]]:
    """The second part has about `share` of the questions, each with all its replies."""
    parts: tuple[list[Reply], list[Reply]] = [], []
    for reply in replies:
        parts[hashlib.sha256(reply.question.encode()).digest()[0] < 256 * share].append(reply)
    return parts


def _reply(row: Any) -> Reply:
    question = field(row, "question", str)
    if "label" in row:
        label = field(row, "label", str)
    else:
        label = Verdict.CORRECT if field(row, "correct", bool) else Verdict.INCORRECT
    return Reply(
        question=question,
        references=tuple(field(row, "references", list)),
        text=field(row, "answer", str),
        evidence=row.get("evidence") or "",
        label=label,
        split=f"{row.get('corpus')} {row.get('split')}",
    )
