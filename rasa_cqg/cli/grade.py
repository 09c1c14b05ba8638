"""`rasa-cqg grade`: a verdict for each row of a JSONL file."""

import json
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import charset_normalizer

from rasa_cqg.errors import TextError
from rasa_cqg.grading.grader import Grader

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def print_verdicts(file: Path) -> bool:
    """Whether every row was graded. One that was not is printed too, with its `error`."""
    grader = cache(Grader.load)  # A bad file should not wait for the model.
    # Not `splitlines`, which also breaks at characters that JSON allows inside a string.
    lines = _read(file).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    all_graded = True
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        row: dict[str, Any] = {"line": line}
        try:
            row = _parsed(line)
            row["verdict"] = _verdict(row, grader)
        except TextError as error:
            print(f"{file}, line {number}: {error}", file=sys.stderr)
            row |= {"verdict": None, "error": str(error)}
            all_graded = False
        print(json.dumps(row), flush=True)
    return all_graded


def _read(file: Path) -> str:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise TextError(f"{file} cannot be opened: {error.strerror}.") from None
    decoded = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=_ENCODINGS).best()
    if decoded is None or "\0" in str(decoded):
        raise TextError(f"{file} is not text. Save it as JSON Lines in UTF-8.")
    if not str(decoded).strip():
        raise TextError(f"{file} has no rows.")
    return str(decoded)


def _parsed(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise TextError(f"It is not JSON ({error}). Put one whole object on each line.") from None
    if not isinstance(row, dict):
        raise TextError("It is not a JSON object. Put one whole object on each line.")
    return row


def _verdict(row: dict[str, Any], grader: Callable[[], Grader]) -> str:
    for name in ("question", "references", "answer"):
        if name not in row:
            raise TextError(f'"{name}" is missing.')
    question, answer = _text(row["question"], "question"), _text(row["answer"], "answer")
    evidence = _text(row.get("evidence") or "", "evidence")
    listed = row["references"] if isinstance(row["references"], list) else [row["references"]]
    references = [_text(reference, "references") for reference in listed]
    if not any(map(str.strip, references)):
        raise TextError('"references" is empty.')
    return grader().grade(question, references, answer, evidence).value


def _text(value: object, name: str) -> str:
    """A spreadsheet exports a year as a number."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise TextError(f'"{name}" should hold text, not {json.dumps(value)[:20]}.')
    return str(value)
