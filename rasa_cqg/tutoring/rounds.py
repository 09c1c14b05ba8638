"""The course of a round: its first question, each next one, the review and the summary."""

from dataclasses import dataclass

from rasa_cqg.asking.asker import QuestionSource
from rasa_cqg.asking.questions import Kind, Plan
from rasa_cqg.passages.library import Library
from rasa_cqg.tutoring.score import summary
from rasa_cqg.tutoring.secrecy import say_evidence
from rasa_cqg.tutoring.showing import say_question
from rasa_cqg.tutoring.state import Quiz, Record, State
from rasa_cqg.tutoring.steps import Say, Step, saying

_MAX_NAMES_OFFERED = 20


@dataclass(frozen=True)
class Rounds:
    asker: QuestionSource
    library: Library

    def next_question(self, quiz: Quiz, kind: Kind) -> Step | None:
        """When a text has no more of the wanted kind, the quiz says so and goes on with any."""
        asked = [item.question for item in quiz.closed]
        if quiz.is_reviewing or len(asked) >= quiz.length:
            return None
        if quiz.text.prepared:
            left = quiz.prepared_left
            return _opening(quiz, Record(question=left[0])) if left else None
        earlier = tuple(item.question for item in quiz.earlier)
        plan = Plan(quiz.length, kind, earlier=earlier)
        if question := self.asker.next_question(quiz.passage, asked, plan):
            return _opening(quiz, Record(question=question))
        if kind is not Kind.ANY and (mixed := self.next_question(quiz, Kind.ANY)):
            ran_out = Step(Record(kind=Kind.ANY), [Say("kind_ran_out", {"kind": kind.value})])
            return ran_out.then(mixed)
        return None

    def close(self, quiz: Quiz, kind: Kind, record: Record, response: str) -> Step:
        """Applies a record that closes the open question, shows its answer, and moves on."""
        quiz = quiz.after(record)
        question = quiz.closed[-1].question
        following = self.next_question(quiz, kind) or self._after_last_question(quiz)
        verdict = Say(response, {"answer": question.answer_text(quiz.passage)})
        evidence = say_evidence(question.evidence, quiz.after(following.record))
        return Step(record, [verdict, evidence]).then(following)

    def review(self, quiz: Quiz) -> Step:
        if not (missed := quiz.to_review):
            return saying(Say("nothing_to_review"), *what_next(quiz))
        before = [] if quiz.is_reviewing else [Say("review_begins", {"count": len(missed)})]
        return saying(*before).then(_opening(quiz, Record(review=missed[0])))

    def finish(self, quiz: Quiz) -> Step:
        if not quiz.to_review:
            return self.offer(*summary(quiz), *what_next(quiz))
        invitation = "what_next_or_review" if what_next(quiz) else "only_review"
        return self.offer(*summary(quiz), Say(invitation))

    def stop(self, state: State) -> Step:
        if state.quiz and state.quiz.open:
            stopped = Record(stopped=True)
            return Step(stopped, []).then(self.finish(state.quiz.after(stopped)))
        return Step(Record(stopped=True), [Say("goodbye")])

    def offer(self, *before: Say) -> Step:
        names = self.library.names()
        offered = tuple(names[:_MAX_NAMES_OFFERED])
        listing = "\n".join(f"  {number}. {name}" for number, name in enumerate(offered, start=1))
        replies = [Say("offer", {"names": listing}) if names else Say("ask_for_text")]
        if len(names) > len(offered):
            replies.append(Say("more_texts", {"count": len(names) - len(offered)}))
        return Step(Record(offered=offered), [*before, *replies])

    def _after_last_question(self, quiz: Quiz) -> Step:
        ran_out = not quiz.is_reviewing and len(quiz.closed) < quiz.length
        notes = saying(Say("text_ran_out")) if ran_out else saying()
        # A question whose answer is on the screen this moment waits until the learner asks for it.
        if quiz.to_review in ([], [len(quiz.closed) - 1]):
            return notes.then(self.finish(quiz))
        return notes.then(self.review(quiz))


def what_next(quiz: Quiz | None) -> list[Say]:
    """Invites "go on", where that can lead to a question."""
    can_go_on = quiz and (quiz.prepared_left or not quiz.text.prepared)
    return [Say("what_next")] if can_go_on else []


def _opening(quiz: Quiz, record: Record) -> Step:
    item = quiz.after(record).open
    return Step(record, [say_question(quiz, item)] if item else [])
