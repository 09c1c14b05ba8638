"""What every format is written from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage


class Row(NamedTuple):
    """A question in words, each part on one line."""

    number: int
    question: str
    answer: str
    evidence: str
    is_yes_no: bool


@dataclass(frozen=True)
class Quiz:
    source: Path
    passage: Passage
    questions: Sequence[Question]

    @property
    def source_name(self) -> str:
        return _one_line(str(self.source))

    @property
    def title(self) -> str:
        return _one_line(self.source.stem.replace("_", " ").replace("-", " ")) or "Quiz"

    def rows(self) -> Iterator[Row]:
        for number, question in enumerate(self.questions, start=1):
            yield Row(
                number,
                _one_line(question.text),
                _one_line(question.answer_text(self.passage)),
                _one_line(question.evidence.of(self.passage.text)),
                is_yes_no=isinstance(question.answer, str),
            )


def _one_line(text: str) -> str:
    # A file's name need not be valid Unicode.
    return " ".join(text.encode(errors="replace").decode().split())
