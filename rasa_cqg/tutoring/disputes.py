"""The learner's last word: "I was right" and "bad question"."""

from dataclasses import replace

from rasa_cqg.tutoring.moves import Command
from rasa_cqg.tutoring.score import say_score
from rasa_cqg.tutoring.state import Outcome, Quiz, Record, Revision
from rasa_cqg.tutoring.steps import Say, Step, saying


def override(quiz: Quiz) -> Step:
    """Counts the last reply that was judged as right."""
    if quiz.open and quiz.open.attempts:
        return Step(Record(outcome=Outcome.OVERRIDDEN), [])
    if quiz.stopped and quiz.stopped.attempts:
        return saying(Say("stopped_not_counted"))
    last = quiz.closed[-1] if quiz.closed else None
    if last and last.outcome in {Outcome.CORRECT, Outcome.OVERRIDDEN}:
        return saying(Say("already_right"))
    if not (last and last.is_missed and last.attempts):
        return saying(Say("nothing_to_override"))
    return _revise(quiz, Revision(len(quiz.closed) - 1, Outcome.OVERRIDDEN), "last_overridden")


def discard(quiz: Quiz, command: Command) -> Step:
    """Takes a question out of the score. For a review, that is the question as first asked."""
    if quiz.open and _means_the_open_question(quiz, command):
        first = quiz.open.review_of
        revision = None if first is None else Revision(first, Outcome.DISCARDED)
        return Step(Record(outcome=Outcome.DISCARDED, revision=revision), [])
    if quiz.stopped and _means_the_open_question(replace(quiz, open=quiz.stopped), command):
        return saying(Say("stopped_not_counted"))
    if not quiz.closed:
        return saying(Say("nothing_to_discard"))
    index = _first_asking(quiz, len(quiz.closed) - 1)
    return _revise(quiz, Revision(index, Outcome.DISCARDED), "last_discarded")


def _means_the_open_question(quiz: Quiz, command: Command) -> bool:
    """Said straight after a reply was marked wrong, a bare "bad question" is about that one."""
    if command is not Command.BAD_QUESTION or not quiz.closed:
        return command is not Command.BAD_LAST_QUESTION
    last, first = quiz.closed[-1], quiz.closed[_first_asking(quiz, len(quiz.closed) - 1)]
    was_marked_wrong = last.is_missed and first.is_missed and bool(last.attempts)
    has_moved_on = quiz.open is not None and bool(quiz.open.attempts or quiz.open.hints)
    return has_moved_on or not was_marked_wrong


def _first_asking(quiz: Quiz, index: int) -> int:
    first = quiz.closed[index].review_of
    return index if first is None else first


def _revise(quiz: Quiz, revision: Revision, response: str) -> Step:
    if quiz.open and quiz.open.review_of == revision.item:
        return Step(Record(outcome=revision.outcome, revision=revision), [])
    record = Record(revision=revision)
    is_review = quiz.closed[revision.item].review_of is not None
    number = _first_asking(quiz, revision.item) + 1
    done = Say("review_overridden" if is_review else response, {"number": number})
    return Step(record, [done, say_score(quiz.after(record))])
