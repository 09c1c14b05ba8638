"""Beginning a round: on a text that is pasted or named, or on the same one again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rasa_cqg.asking.questions import Kind, Question
from rasa_cqg.errors import TextError
from rasa_cqg.tutoring.messages import chosen_name, looks_like_text
from rasa_cqg.tutoring.moves import Request
from rasa_cqg.tutoring.rounds import Rounds, what_next
from rasa_cqg.tutoring.score import say_score
from rasa_cqg.tutoring.showing import is_short
from rasa_cqg.tutoring.state import Quiz, Record, Start, State, Text
from rasa_cqg.tutoring.steps import Say, Step, saying
from rasa_cqg.tutoring.texts import library_text, message_text

MAX_LENGTH = 200


@dataclass(frozen=True)
class Starter:
    rounds: Rounds

    def bring(self, state: State, message: str) -> Step | None:
        """None when `message` is neither a text nor the name of one."""
        try:
            text = self._text_in(message, state.offered or ())
        except TextError as error:
            return self.refuse(state, Say("unusable_text", {"cause": error}))
        if text is None:
            return None
        if not text.passage.text:
            return self.refuse(state, Say("empty_text"))
        if state.open_question:
            return Step(Record(text=text), [Say("confirm_text", {"title": text.title})])
        return self._start(state, text, Record(text=text))

    def accept(self, state: State, text: Text) -> Step:
        """Starts on a text that is stored already."""
        return self._start(state, text, Record())

    def switch(self, state: State, quiz: Quiz, text: Text) -> Step:
        step = self.accept(state, text)
        return saying(say_score(quiz, "switched")).then(step) if step.record.start else step

    def go_on(self, state: State) -> Step:
        if state.quiz and state.quiz.text.prepared and not state.quiz.prepared_left:
            return self.rounds.offer(Say("prepared_done"))
        length = _round_length(state, state.quiz.prepared_left if state.quiz else ())
        record = Record(start=Start(length, same_text=True))
        if not (quiz := state.after(record).quiz):
            return self.rounds.offer()
        if not (first := self.rounds.next_question(quiz, state.kind)):
            return self.rounds.offer(Say("text_ran_out"))
        return Step(record, [Say("going_on")]).then(first)

    def request(self, state: State, request: Request) -> Step:
        if request.length is not None and not 1 <= request.length <= MAX_LENGTH:
            return self.refuse(state, Say("length_refused", {"most": MAX_LENGTH}))
        agreed = _agree(state, request)
        state = replace(state, kind=request.kind or state.kind)
        if request.length:
            state = replace(state, length=request.length, is_length_chosen=True)
        if request.topic:
            brought = self.bring(state, request.topic)
            return agreed.then(brought or self.refuse(state, Say("unknown_text")))
        if state.open_question:
            return agreed if agreed.replies else saying(Say("quiz_running"))
        if request.more:
            return agreed.then(self.go_on(state))
        return agreed.then(self.rounds.offer(*what_next(state.quiz)))

    def refuse(self, state: State, reason: Say) -> Step:
        return saying(reason) if state.open_question else self.rounds.offer(reason)

    def _text_in(self, message: str, offered: tuple[str, ...]) -> Text | None:
        library = self.rounds.library
        if name := chosen_name(message, offered, library.names()):
            return library_text(library, name)
        return message_text(message) if looks_like_text(message) or not message.strip() else None

    def _start(self, state: State, text: Text, record: Record) -> Step:
        length = _round_length(state, text.prepared)
        if not (first := self.rounds.next_question(Quiz(text, length), state.kind)):
            return self.refuse(state, Say("nothing_to_ask"))
        # A learner who pasted a text has it already.
        is_shown = text.title in self.rounds.library.names() and is_short(text.passage)
        # The text opens with its notice of unread pages, so either says that.
        opening = text.passage.text if is_shown else text.passage.notice
        shown = [Say("text", {"text": opening})] if opening else []
        if text.prepared:
            shown.append(Say("prepared", {"total": len(text.prepared)}))
        return Step(replace(record, start=Start(length)), [*shown, Say("started")]).then(first)


def _round_length(state: State, prepared: Sequence[Question]) -> int:
    if not prepared:
        return state.length
    return min(len(prepared), state.length) if state.is_length_chosen else len(prepared)


def _agree(state: State, request: Request) -> Step:
    """A kind holds from now on. A length is for the round in hand, and for later ones."""
    step, quiz = Step(Record(kind=request.kind), []), state.quiz
    is_prepared = quiz and quiz.text.prepared and (quiz.open or request.more) and not request.topic
    if request.kind and is_prepared:
        step = saying(Say("prepared_kind"))
    elif kind := request.kind:
        step.replies.append(Say("any_kind" if kind is Kind.ANY else "kind", {"kind": kind.value}))
    if not request.length:
        return step
    wanted = Record(length=None if request.more else request.length)
    if not (quiz and quiz.open) or request.topic:
        return step.then(Step(wanted, [Say("length", {"count": request.length})]))
    if quiz.is_reviewing:
        later = Say("length_later", {"count": request.length})
        return step.then(Step(Record(length=request.length), [later]))
    total = max(request.length + request.more * len(quiz.closed), len(quiz.closed) + 1)
    if quiz.text.prepared:
        total = min(total, len(quiz.closed) + len(quiz.prepared_left))
    return step.then(Step(replace(wanted, resized=total), [Say("length", {"count": total})]))
