"""The state of a conversation, and the records that change it."""

import hashlib
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from rasa_cqg.asking.questions import DEFAULT_LENGTH, Kind, Question
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.passage import Passage


class Outcome(str, Enum):
    CORRECT = "correct"
    PARTIAL = "partial"
    INCORRECT = "incorrect"
    SKIPPED = "skipped"
    OVERRIDDEN = "overridden"
    """The learner said that they were right."""
    DISCARDED = "discarded"
    """The learner called it a bad question."""


class Text(NamedTuple):
    passage: Passage
    title: str
    prepared: tuple[Question, ...] = ()
    """A teacher's questions. With any, exactly these are asked, in this order."""

    @property
    def digest(self) -> str:
        """The same for the same quiz, whatever its title."""
        asked = [f"{q.text}\0{q.answer_text(self.passage)}" for q in self.prepared]
        content = "\0".join([self.passage.text, *asked])
        return hashlib.sha256(content.encode(errors="replace")).hexdigest()


class Start(NamedTuple):
    """Begins a round of questions."""

    length: int
    same_text: bool = False


class Attempt(NamedTuple):
    reply: str
    verdict: Verdict


class Revision(NamedTuple):
    """Changes the outcome of a closed item."""

    item: int
    outcome: Outcome


@dataclass(frozen=True, kw_only=True)
class Record:
    """What one turn changed. The fields apply in this order, and most turns set few."""

    kind: Kind | None = None
    """The kind of question from now on."""
    length: int | None = None
    """The length of later rounds."""
    text: Text | None = None
    """Without `start`, it waits one turn for the learner to confirm it."""
    start: Start | None = None
    resized: int | None = None
    """The new length of this round."""
    attempt: Attempt | None = None
    hints: int | None = None
    """How many steps of help the open question has now had."""
    outcome: Outcome | None = None
    """Closes the open question."""
    revision: Revision | None = None
    stopped: bool = False
    """Drops the open question without counting it, or withdraws the offer of texts."""
    question: Question | None = None
    review: int | None = None
    """Opens this missed item again."""
    offered: tuple[str, ...] | None = None
    """The bot asked for a text, and listed these names."""


@dataclass(frozen=True)
class Item:
    """One asking of a question, and how it went."""

    question: Question
    review_of: int | None = None
    attempts: tuple[Attempt, ...] = ()
    hints: int = 0
    outcome: Outcome | None = None

    @property
    def is_missed(self) -> bool:
        return self.outcome in {Outcome.PARTIAL, Outcome.INCORRECT, Outcome.SKIPPED}


@dataclass(frozen=True)
class Quiz:
    """One round on a text: its questions, and then the missed ones again."""

    text: Text
    length: int
    closed: tuple[Item, ...] = ()
    open: Item | None = None
    earlier: tuple[Item, ...] = ()
    """What earlier rounds on this text asked, without their reviews."""
    stopped: Item | None = None
    """The item that was open at a "stop", until another opens."""
    unfinished: tuple[Item, ...] = ()
    """Every such item on this text. Asked again, it goes on with its tries and hints."""

    @property
    def passage(self) -> Passage:
        return self.text.passage

    @property
    def asked(self) -> tuple[Item, ...]:
        """The closed items that are not reviews. They come first, so they keep their indices."""
        return tuple(item for item in self.closed if item.review_of is None)

    @property
    def prepared_left(self) -> tuple[Question, ...]:
        """The teacher's questions that no round has closed yet."""
        return self.text.prepared[len(self.earlier) + len(self.asked) :]

    @property
    def is_reviewing(self) -> bool:
        latest = self.open or (self.closed[-1] if self.closed else None)
        return latest is not None and latest.review_of is not None

    @property
    def to_review(self) -> list[int]:
        reviewed = {item.review_of for item in self.closed}
        return [i for i, item in enumerate(self.asked) if item.is_missed and i not in reviewed]

    def after(self, record: Record) -> "Quiz":
        closed, item, stopped, unfinished = self.closed, self.open, self.stopped, self.unfinished
        if item and record.attempt:
            item = replace(item, attempts=(*item.attempts, record.attempt))
        if item and record.hints:
            item = replace(item, hints=record.hints)
        if item and record.outcome:
            closed, item = (*closed, replace(item, outcome=record.outcome)), None
        if record.revision:
            index, outcome = record.revision
            closed = (
                *closed[:index],
                replace(closed[index], outcome=outcome),
                *closed[index + 1 :],
            )
        if item and record.stopped:
            stopped, unfinished = item, (item, *unfinished)
            item = None
        if record.question:
            item = self._opened(record.question)
        if record.review is not None:
            item = Item(closed[record.review].question.standalone, review_of=record.review)
        length, stopped = record.resized or self.length, None if item else stopped
        return Quiz(self.text, length, closed, item, self.earlier, stopped, unfinished)

    def _opened(self, question: Question) -> Item:
        """Or "stop" and "go on" would turn a helped answer into a first try."""
        for item in self.unfinished:
            if item.review_of is None and item.question.standalone == question.standalone:
                return replace(item, question=question)
        return Item(question)


@dataclass(frozen=True)
class State:
    quiz: Quiz | None = None
    """The latest round, finished or not."""
    offered: tuple[str, ...] | None = None
    proposed: Text | None = None
    """A text brought in mid-quiz, which the learner has just been asked to confirm."""
    kind: Kind = Kind.ANY
    length: int = DEFAULT_LENGTH
    is_length_chosen: bool = False
    """Until the learner chooses one, a prepared quiz is asked whole."""

    @property
    def open_question(self) -> Question | None:
        return self.quiz.open.question if self.quiz and self.quiz.open else None

    def after(self, record: Record) -> "State":
        quiz, start = self.quiz, record.start
        if start and start.same_text and quiz:
            earlier = (*quiz.earlier, *quiz.asked)
            quiz = Quiz(quiz.text, start.length, earlier=earlier, unfinished=quiz.unfinished)
        elif start and (text := record.text or self.proposed):
            quiz = Quiz(text, start.length)
        quiz = quiz.after(record) if quiz else None
        standing_offer = None if record.stopped or (quiz and quiz.open) else self.offered
        return State(
            quiz=quiz,
            offered=standing_offer if record.offered is None else record.offered,
            proposed=None if start else record.text,
            kind=record.kind or self.kind,
            length=record.length or self.length,
            is_length_chosen=self.is_length_chosen or record.length is not None,
        )
