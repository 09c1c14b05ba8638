"""Moodle's GIFT: short-answer questions, with the evidence as general feedback."""

import re
from collections.abc import Sequence

from rasa_cqg.exports.quiz import Quiz, Row

_CONTROL = re.compile(r"[\\~=#{}:]")
_ARTICLE = re.compile(r"^(the|an?) (?=\S{2})", re.IGNORECASE)
_AS_TYPED = str.maketrans("‘’“”–", "''\"\"-")


def write(quizzes: Sequence[Quiz]) -> bytes:
    return "".join(_question(quiz.title, row) for quiz in quizzes for row in quiz.rows()).encode()


def _question(title: str, row: Row) -> str:
    if row.is_yes_no:
        answers = ["=Yes", "~No"] if row.answer == "yes" else ["~Yes", "=No"]
    else:
        answers = [f"={_short_answer(spelling)}" for spelling in _spellings(row.answer)]
    # Marked as plain, the question and its feedback are not taken for HTML.
    lines = [
        f"::{_escaped(title)} {row.number:02}::[plain]{_escaped(row.question)} {{",
        *(f"\t{answer}" for answer in answers),
        f"\t####{_literal(row.evidence)}",
        "}",
    ]
    return "\n".join(lines) + "\n\n"


def _spellings(answer: str) -> list[str]:
    """Moodle compares letter by letter, so the obvious ways to type it are listed."""
    forms = [answer, answer.translate(_AS_TYPED)]
    return list(dict.fromkeys([*forms, *(_ARTICLE.sub("", form) for form in forms)]))


def _short_answer(answer: str) -> str:
    # A star is a wildcard. An arrow, which has no escape, would make a matching question.
    return _literal(answer.replace("*", r"\*").replace("->", "-*>"))


def _literal(text: str) -> str:
    """A leading bracket would be read as a format, and a leading per cent sign as a weight."""
    return ("[plain]" if text.startswith(("[", "%")) else "") + _escaped(text)


def _escaped(text: str) -> str:
    return _CONTROL.sub(r"\\\g<0>", text)
