"""The state of a conversation, and the records that change it."""

from dataclasses import dataclass, replace
from enum import Enum

from rasa_cqg.asking.questions import Kind, Question
from rasa_cqg.passages.passage import Passage


class Outcome(str, Enum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Start:
    passage: Passage
    title: str
    length: int


@dataclass(frozen=True, kw_only=True)
class Record:
    """What one turn changed. The fields apply in this order, and most turns set few."""

    kind: Kind | None = None
    """The kind of question from now on."""
    start: Start | None = None
    outcome: Outcome | None = None
    """Closes the open question."""
    stopped: bool = False
    """Drops the open question without counting it."""
    question: Question | None = None
    offered: tuple[str, ...] | None = None
    """The bot asked for a text, and listed these names."""


@dataclass(frozen=True)
class Quiz:
    start: Start
    closed: tuple[tuple[Question, Outcome], ...] = ()
    open_question: Question | None = None

    @property
    def passage(self) -> Passage:
        return self.start.passage

    def count(self, outcome: Outcome) -> int:
        return sum(found is outcome for _, found in self.closed)


@dataclass(frozen=True)
class State:
    quiz: Quiz | None = None
    """The latest quiz, finished or not."""
    offered: tuple[str, ...] | None = None
    kind: Kind = Kind.ANY

    @property
    def open_question(self) -> Question | None:
        return self.quiz.open_question if self.quiz else None

    def after(self, record: Record) -> "State":
        quiz = Quiz(record.start) if record.start else self.quiz
        if quiz and quiz.open_question and record.outcome:
            quiz = Quiz(quiz.start, (*quiz.closed, (quiz.open_question, record.outcome)))
        if quiz and (record.stopped or record.question):
            quiz = replace(quiz, open_question=record.question)
        return State(quiz, record.offered, record.kind or self.kind)
