"""CSV that a spreadsheet opens as text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from rasa_cqg.exports.quiz import Quiz

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_SIGNED_NUMBER = re.compile(r"-\d+(\.\d+)?")


def write(quizzes: Sequence[Quiz]) -> bytes:
    rows = [
        (quiz.source_name, row.number, row.question, row.answer, row.evidence)
        for quiz in quizzes
        for row in quiz.rows()
    ]
    return as_csv([("source", "number", "question", "answer", "evidence"), *rows])


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    table = StringIO()
    # Quoted throughout, since Excel splits at semicolons in some countries.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return table.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell
