"""What a reply earns: a verdict, and another try or the end of the question."""

from collections.abc import Sequence
from typing import Protocol

from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.hints import PLACE_STEP, place_to_look
from rasa_cqg.tutoring.state import Attempt, Item, Outcome, Record
from rasa_cqg.tutoring.steps import Say, Step

# A record stays small whatever was typed.
_MAX_STORED_REPLY = 200


class Judge(Protocol):
    def grade(
        self, question: str, references: Sequence[str], reply: str, evidence: str = ""
    ) -> Verdict: ...


def judge_reply(reply: str, item: Item, passage: Passage, grader: Judge) -> Step:
    """A step whose record has an outcome still needs its answer shown."""
    verdict = _verdict(reply, item, passage, grader)
    attempt = Attempt(reply[:_MAX_STORED_REPLY], verdict)
    was_partial = any(earlier.verdict is Verdict.PARTIAL for earlier in item.attempts)
    # Another try at a yes or no would be a free point.
    if isinstance(item.question.answer, Span):
        if verdict is Verdict.PARTIAL and not was_partial:
            return Step(Record(attempt=attempt), [Say("ask_for_the_rest")])
        if verdict is Verdict.INCORRECT and not item.attempts:
            place = place_to_look(item.question, passage)
            record = Record(attempt=attempt, hints=max(item.hints, PLACE_STEP) if place else None)
            return Step(record, [Say("try_again"), *place])
    keeps_its_half = was_partial and verdict is not Verdict.CORRECT
    outcome = Outcome.PARTIAL if keeps_its_half else Outcome(verdict.value)
    return Step(Record(attempt=attempt, outcome=outcome), [])


def _verdict(reply: str, item: Item, passage: Passage, grader: Judge) -> Verdict:
    question = item.question.standalone
    references, evidence = [question.answer_text(passage)], question.evidence.of(passage.text)
    verdict = grader.grade(question.text, references, reply, evidence)
    halves = [earlier.reply for earlier in item.attempts if earlier.verdict is Verdict.PARTIAL]
    if verdict is Verdict.CORRECT or not halves or halves[-1] == reply:
        return verdict
    # Asked for the rest, a learner gives only the rest.
    together = grader.grade(question.text, references, f"{halves[-1]} and {reply}", evidence)
    return together if together is Verdict.CORRECT else verdict
