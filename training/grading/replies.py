"""Labelled replies, from files."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

from rasa_cqg.grading.verdicts import Verdict
from training.corpora.records import field, naming_errors
from training.errors import TrainingError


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
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            return [_read_row(line, number) for number, line in enumerate(file, 1) if line.strip()]
    except (ValueError, EOFError) as error:
        raise TrainingError(f"{path}: {error}.") from None


def read_scientsbank(path: Path, split: str) -> list[Reply]:
    replies = [reply for reply in read_replies(path) if reply.split == f"sciEntsBank {split}"]
    if not replies:
        raise TrainingError(f'{path} has no row with corpus "sciEntsBank" and split "{split}".')
    return replies


def _read_row(line: bytes, number: int) -> Reply:
    with naming_errors(f"line {number}"):
        row = json.loads(line)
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
