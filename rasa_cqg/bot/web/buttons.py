"""The moves that the page offers as buttons, and the words that each one sends."""

from typing import NamedTuple

from rasa_cqg.tutoring.disputes import override
from rasa_cqg.tutoring.hints import hints_for
from rasa_cqg.tutoring.rounds import what_next
from rasa_cqg.tutoring.state import Outcome, Quiz, State


class Button(NamedTuple):
    label: str
    message: str
    """A whole phrase, since a single word such as "hint" may be the answer."""


HINT = Button("Hint", "Give me a hint")
SKIP = Button("Skip", "Skip this question")
WHY = Button("Why?", "Show me the evidence")
I_WAS_RIGHT = Button("I was right", "I was right")
BAD_QUESTION = Button("Bad question", "This is a bad question")
BAD_LAST_QUESTION = Button("Bad question", "That was a bad question")
FINISH = Button("Finish", "Finish the quiz")
REVIEW = Button("Review what I missed", "Review what I missed")
GO_ON = Button("More questions", "Ask me some more")
SWITCH = Button("Switch to the new text", "Yes")
STAY = Button("Keep this text", "No")


def buttons_for(state: State, quiz: Quiz) -> list[Button]:
    """Only those that would do something."""
    if state.proposed:
        return [SWITCH, STAY]
    dispute = override(quiz).record
    can_dispute = bool(dispute.outcome or dispute.revision)
    if item := quiz.open:
        offers = {
            HINT: item.hints < len(hints_for(item.question, quiz.passage)),
            SKIP: True,
            WHY: bool(item.attempts or quiz.closed),
            I_WAS_RIGHT: can_dispute,
            BAD_QUESTION: True,
            FINISH: True,
        }
    else:
        last = quiz.closed[-1].outcome if quiz.closed else None
        offers = {
            REVIEW: bool(quiz.to_review),
            GO_ON: bool(what_next(quiz)),
            I_WAS_RIGHT: can_dispute,
            BAD_LAST_QUESTION: last not in {None, Outcome.DISCARDED},
        }
    return [button for button, is_offered in offers.items() if is_offered]
