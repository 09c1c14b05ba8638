"""A Markdown worksheet. The answer key comes last, so that it can be left off the copies."""

import re
from collections.abc import Sequence

from rasa_cqg.exports.quiz import Quiz

_BLANK = r"\_" * 40
# Inline markup, with GitHub's tables and mathematics, and what would open a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def write(quizzes: Sequence[Quiz]) -> bytes:
    paragraphs = []
    for quiz in quizzes:
        paragraphs.append(f"# {_escaped(quiz.title)}")
        paragraphs += [_item(row.number, _escaped(row.question), _BLANK) for row in quiz.rows()]
    paragraphs += ["---", "# Answer key"]
    for quiz in quizzes:
        paragraphs.append(f"## {_escaped(quiz.title)}")
        paragraphs += [
            _item(row.number, _escaped(row.answer), f"> {_escaped(row.evidence)}")
            for row in quiz.rows()
        ]
    return ("\n\n".join(paragraphs) + "\n").encode()


def _item(number: int, first: str, second: str) -> str:
    marker = f"{number}. "
    return f"{marker}{first}\n\n{' ' * len(marker)}{second}"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
