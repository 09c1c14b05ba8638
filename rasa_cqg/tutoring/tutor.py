"""One turn: a state and a move give a record and what to say."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rasa_cqg.asking.asker import QuestionSource
from rasa_cqg.asking.questions import DEFAULT_LENGTH, Kind, Plan, Question
from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.library import Library
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.grading import is_right
from rasa_cqg.tutoring.messages import chosen_name, command_in, looks_like_text, request_in
from rasa_cqg.tutoring.moves import Begin, Command, Greet, Move, Reply
from rasa_cqg.tutoring.state import Outcome, Quiz, Record, Start, State

_MAX_NAMES_OFFERED = 20
_MAX_WORDS_SHOWN = 1000
_TITLE_WORDS = 6


@dataclass(frozen=True)
class Say:
    """A response by name, with values for its blanks. The bot's domain has the wording."""

    response: str
    values: dict[str, object] = field(default_factory=dict)


class Step(NamedTuple):
    record: Record
    replies: list[Say]


@dataclass(frozen=True)
class Tutor:
    asker: QuestionSource
    library: Library
    length: int = DEFAULT_LENGTH

    def step(self, state: State, move: Move) -> Step:
        request = request_in(move.message) if isinstance(move, Begin) else None
        if not (request and request.kind):
            return self._step(state, move)
        state = replace(state, kind=request.kind)
        is_only_a_kind = state.open_question and not request.topic
        record, replies = self._step(state, Command.REPEAT if is_only_a_kind else move)
        agreed = Say("any_kind" if state.kind is Kind.ANY else "kind", {"kind": state.kind.value})
        return Step(replace(record, kind=record.kind or request.kind), [agreed, *replies])

    def _step(self, state: State, move: Move) -> Step:
        if state.quiz and state.open_question:
            return self._in_quiz(state.quiz, state.open_question, state.kind, move)
        match move:
            case Begin(message):
                return self._begin(state, message)
            case Command.STOP:
                return Step(Record(), [Say("goodbye")])
            case Command.HELP:
                return self._offer(Say("help"))
            case Greet():
                return self._offer(Say("greet"))
            case _:
                return self._offer(Say("no_quiz"))

    def _in_quiz(self, quiz: Quiz, question: Question, kind: Kind, move: Move) -> Step:
        match move:
            case Reply(text):
                right = is_right(text, question, quiz.passage)
                outcome = Outcome.CORRECT if right else Outcome.INCORRECT
                return self._close(quiz, question, outcome, kind)
            case Command.SKIP:
                return self._close(quiz, question, Outcome.SKIPPED, kind)
            case Command.STOP:
                return self._finish(quiz, Record(stopped=True), [])
            case Command.REPEAT:
                return Step(Record(), [_ask(quiz, question)])
            case Command.HELP:
                return Step(Record(), [Say("help"), _ask(quiz, question)])
            case _:
                return Step(Record(), [Say("quiz_running"), _ask(quiz, question)])

    def _begin(self, state: State, message: str) -> Step:
        if request := request_in(message):
            if not request.topic:
                return self._offer()
            message = request.topic
        try:
            if name := chosen_name(message, state.offered or (), self.library.names()):
                return self._start(self.library.read(name), name, state.kind)
            if looks_like_text(message) or not message.strip():
                return self._start(Passage(clean_text(message)), None, state.kind)
        except TextError as error:
            return self._offer(Say("unusable_text", {"cause": error}))
        command = command_in(message)
        return self.step(state, command) if command else self._offer(Say("unknown_text"))

    def _start(self, passage: Passage, name: str | None, kind: Kind) -> Step:
        if not passage.text:
            return self._offer(Say("empty_text"))
        record, notes = self._next(passage, [], Plan(self.length, kind))
        if record.question is None:
            return self._offer(Say("nothing_to_ask"))
        opening = passage.text.split(maxsplit=_MAX_WORDS_SHOWN)
        start = Start(passage, name or " ".join(opening[:_TITLE_WORDS]) + "…", self.length)
        # A learner who pasted a text has it already.
        is_shown = name and len(opening) <= _MAX_WORDS_SHOWN
        shown = [Say("text", {"text": passage.text})] if is_shown else []
        replies = [*shown, Say("started"), *notes, _ask(Quiz(start), record.question)]
        return Step(replace(record, start=start), replies)

    def _close(self, quiz: Quiz, question: Question, outcome: Outcome, kind: Kind) -> Step:
        passage, length = quiz.passage, quiz.start.length
        feedback = [
            Say(outcome.value, {"answer": question.answer_text(passage)}),
            Say("evidence", {"evidence": question.evidence.of(passage.text)}),
        ]
        quiz = Quiz(quiz.start, (*quiz.closed, (question, outcome)))
        record, notes = self._next(passage, [asked for asked, _ in quiz.closed], Plan(length, kind))
        if record.question:
            replies = [*feedback, *notes, _ask(quiz, record.question)]
            return Step(replace(record, outcome=outcome), replies)
        ran_out = [Say("text_ran_out")] if len(quiz.closed) < length else []
        return self._finish(quiz, Record(outcome=outcome), [*feedback, *ran_out])

    def _next(self, passage: Passage, asked: list[Question], plan: Plan) -> Step:
        """When a text has no more of the wanted kind, the quiz says so and goes on with any."""
        question = self.asker.next_question(passage, asked, plan)
        if question or plan.kind is Kind.ANY:
            return Step(Record(question=question), [])
        question = self.asker.next_question(passage, asked, Plan(plan.length))
        note = Say("kind_ran_out", {"kind": plan.kind.value})
        return Step(Record(question=question, kind=Kind.ANY), [note])

    def _finish(self, quiz: Quiz, record: Record, replies: list[Say]) -> Step:
        score = Say("score", {"right": quiz.count(Outcome.CORRECT), "asked": len(quiz.closed)})
        offer = self._offer(*replies, score)
        return Step(replace(record, offered=offer.record.offered), offer.replies)

    def _offer(self, *before: Say) -> Step:
        names = self.library.names()
        offered = tuple(names[:_MAX_NAMES_OFFERED])
        listing = "\n".join(f"  {number}. {name}" for number, name in enumerate(offered, start=1))
        replies = [Say("offer", {"names": listing}) if names else Say("ask_for_text")]
        if len(names) > len(offered):
            replies.append(Say("more_texts", {"count": len(names) - len(offered)}))
        return Step(Record(offered=offered), [*before, *replies])


def _ask(quiz: Quiz, question: Question) -> Say:
    return Say("question", {"number": len(quiz.closed) + 1, "question": question.text})
