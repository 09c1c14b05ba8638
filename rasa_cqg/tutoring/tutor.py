"""One turn: a state and a move give a record and what to say."""

from rasa_cqg.asking.asker import QuestionSource
from rasa_cqg.passages.library import Library
from rasa_cqg.tutoring.disputes import discard, override
from rasa_cqg.tutoring.hints import next_hint
from rasa_cqg.tutoring.judging import Judge, judge_reply
from rasa_cqg.tutoring.moves import Ask, Bring, Command, Move, Reply, Request
from rasa_cqg.tutoring.own_questions import AnswerSource, answer_question
from rasa_cqg.tutoring.rounds import Rounds, what_next
from rasa_cqg.tutoring.score import breakdown, say_score
from rasa_cqg.tutoring.showing import explain_verdict, progress, say_question, say_text
from rasa_cqg.tutoring.starting import Starter
from rasa_cqg.tutoring.state import Item, Outcome, Quiz, Record, State
from rasa_cqg.tutoring.steps import Say, Step, saying


class Tutor:
    """Holds models and no conversation: the same state and move give the same step."""

    def __init__(
        self, *, asker: QuestionSource, grader: Judge, answerer: AnswerSource, library: Library
    ) -> None:
        self._grader, self._answerer = grader, answerer
        self._rounds = Rounds(asker, library)
        self._starter = Starter(self._rounds)

    def step(self, state: State, move: Move) -> Step:
        step = self._respond(state, move)
        record = step.record
        if state.quiz and record.outcome:
            is_asked_back = isinstance(move, Ask)
            response = "asked_back" if is_asked_back else record.outcome.value
            return self._rounds.close(state.quiz, state.kind, record, response)
        # Whatever else was said, the turn ends on the question that waits for a reply.
        quiz = state.after(record).quiz
        has_asked = record.question or record.review is not None or record.text
        if quiz and quiz.open and not has_asked and move is not Command.RESTART:
            in_full = not (record.attempt or move is Command.HINT)
            return step.then(saying(say_question(quiz, quiz.open, in_full=in_full)))
        return step

    def _respond(self, state: State, move: Move) -> Step:
        match move:
            case Bring(message, otherwise):
                if brought := self._starter.bring(state, message):
                    return brought
                if otherwise:
                    return self._respond(state, otherwise)
                return self._starter.refuse(state, Say("unknown_text"))
            case Request():
                return self._starter.request(state, move)
            case Command.STOP:
                return self._rounds.stop(state)
            case Command.HELP:
                return self._starter.refuse(state, Say("help"))
            case Command.UNKNOWN:
                return self._starter.refuse(state, Say("unknown_command"))
        quiz = state.quiz
        if quiz and (step := self._about_the_quiz(quiz, move)):
            return step
        if quiz and quiz.open:
            return self._while_open(state, quiz, quiz.open, move)
        return self._between_questions(state, move)

    def _about_the_quiz(self, quiz: Quiz, move: Move) -> Step | None:
        """The moves that work during a round and after it."""
        match move:
            case Ask(question):
                return answer_question(question, quiz, self._answerer)
            case Command.WHY:
                return explain_verdict(quiz)
            case Command.SHOW_TEXT:
                return saying(say_text(quiz))
            case Command.SCORE:
                return saying(*breakdown(quiz), *progress(quiz))
            case Command.I_WAS_RIGHT:
                return override(quiz)
            case Command.BAD_QUESTION | Command.BAD_OPEN_QUESTION | Command.BAD_LAST_QUESTION:
                return discard(quiz, move)
            case Command.UNDO:
                # Taking back a verdict would reopen a question whose answer has been shown.
                return saying(say_score(quiz, "cannot_undo"))
            case Command.RESTART:
                return saying(say_score(quiz, "restarting"))
        return None

    def _while_open(self, state: State, quiz: Quiz, item: Item, move: Move) -> Step:
        match move:
            case Reply(text):
                return judge_reply(text, item, quiz.passage, self._grader)
            case Command.HINT:
                return next_hint(item, quiz.passage)
            case Command.SKIP:
                return Step(Record(outcome=Outcome.SKIPPED), [])
            case Command.SWITCH_TEXT if state.proposed:
                return self._starter.switch(state, quiz, state.proposed)
            case Command.KEEP_TEXT:
                return saying(Say("text_kept"))
            case Command.REVIEW if not quiz.is_reviewing:
                return saying(Say("review_later"))
        return saying()

    def _between_questions(self, state: State, move: Move) -> Step:
        match move:
            case Command.GO_ON if state.quiz:
                return self._starter.go_on(state)
            case Command.REVIEW if state.quiz:
                return self._rounds.review(state.quiz)
            case Command.SWITCH_TEXT if state.proposed:
                return self._starter.accept(state, state.proposed)
            case Command.GREET:
                return self._rounds.offer(Say("greet"))
        return self._rounds.offer(Say("no_quiz"), *what_next(state.quiz))
