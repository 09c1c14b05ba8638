"""Counting a round, and summing it up."""

from collections.abc import Sequence
from dataclasses import dataclass

from rasa_cqg.tutoring.state import Item, Outcome, Quiz
from rasa_cqg.tutoring.steps import Say

_MAX_SENTENCES_TO_REREAD = 15


@dataclass(frozen=True)
class Score:
    first_try: int
    helped: int
    """Right after a hint or on another try."""
    overridden: int
    missed: int
    discarded: int

    @classmethod
    def of(cls, items: Sequence[Item]) -> "Score":
        correct = [item for item in items if item.outcome is Outcome.CORRECT]
        helped = sum(item.hints > 0 or len(item.attempts) > 1 for item in correct)
        return cls(
            first_try=len(correct) - helped,
            helped=helped,
            overridden=sum(item.outcome is Outcome.OVERRIDDEN for item in items),
            missed=sum(item.is_missed for item in items),
            discarded=sum(item.outcome is Outcome.DISCARDED for item in items),
        )

    @property
    def right(self) -> int:
        return self.first_try + self.helped + self.overridden

    @property
    def asked(self) -> int:
        return self.right + self.missed

    def said_as(self, response: str) -> Say:
        return Say(response, {"right": self.right, "asked": self.asked})


def say_score(quiz: Quiz, response: str = "score") -> Say:
    """Reviews earn no point, since their answers have been shown."""
    return Score.of(quiz.asked).said_as(response)


def breakdown(quiz: Quiz) -> list[Say]:
    """The score and its parts. It quotes nothing, so it is safe while a question is open."""
    score = Score.of(quiz.asked)
    reviews = [item for item in quiz.closed if item.review_of is not None]
    reviewed = Score.of([item for item in reviews if quiz.closed[item.review_of or 0].is_missed])
    parts = [
        (score.right, Say("score_parts", {"first_try": score.first_try, "helped": score.helped})),
        (score.overridden, Say("score_overridden", {"count": score.overridden})),
        (score.discarded, Say("score_discarded", {"count": score.discarded})),
        (reviewed.asked, reviewed.said_as("score_reviewed")),
        (len(quiz.earlier), Score.of([*quiz.earlier, *quiz.asked]).said_as("score_in_all")),
    ]
    return [say_score(quiz), *(say for count, say in parts if count)]


def summary(quiz: Quiz) -> list[Say]:
    evidence = {item.question.evidence for item in quiz.asked if item.is_missed}
    missed = sorted(sentence for sentence in evidence if not sentence.is_empty)
    listed = missed[:_MAX_SENTENCES_TO_REREAD]
    sentences = "\n".join(f"  - {sentence.of(quiz.passage.text)}" for sentence in listed)
    replies = breakdown(quiz)
    if listed:
        replies.append(Say("reread", {"sentences": sentences}))
    if len(missed) > len(listed):
        replies.append(Say("reread_more", {"count": len(missed) - len(listed)}))
    return replies
