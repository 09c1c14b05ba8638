"""One turn's search: word a few answers at a time, until a question is good enough to ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.aims import aims
from rasa_cqg.asking.checkers import Checkers
from rasa_cqg.asking.checks import ANSWER_CHECKS, Candidate, passes
from rasa_cqg.asking.engines import Engine, YesNoEngine
from rasa_cqg.asking.questions import Cue, Plan, Question, Style
from rasa_cqg.asking.round_trip import as_read, has_its_verdict
from rasa_cqg.asking.variety import bonus
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

_ANSWERS_PER_BATCH = 3
_DRAFTS_PER_ANSWER = 2
# After each batch, the best question so far is asked if its rank reaches that batch's bar.
_BARS = (0.95, 0.92, 0.88, 0.84, 0.8, 0.75, 0.7, *[0.0] * 9)
_MIN_CONFIDENCE = 0.62
# Both have their full size when the text has just one sentence left for each question.
_LENIENCE = 0.06
_COST_OF_PASSING_OVER = 0.025
_RANK = attrgetter("rank")


class Choice(NamedTuple):
    rank: float
    question: Question
    fluency: float


@dataclass(frozen=True)
class Search:
    engine: Engine
    checkers: Checkers
    passage: Passage
    foci: Sequence[Span]
    asked: Sequence[Question]
    plan: Plan

    def best(self) -> Question | None:
        cues, hopes, confirmed = self._cues(), list[Choice](), list[Choice]()
        for full_bar in _BARS:
            bar = full_bar - _LENIENCE / self._spare**2
            hopes += self._worded(list(islice(cues, _ANSWERS_PER_BATCH)))
            hopes.sort(key=_RANK)
            # The reader is slow, so it reads only what reaches the bar, until it confirms one.
            while not (good := [choice for choice in confirmed if choice.rank >= bar]):
                if not hopes or hopes[-1].rank < bar:
                    break
                confirmed += self._confirmed(hopes.pop())
            if good:
                return max(good, key=_RANK).question
        return None

    @cached_property
    def _spare(self) -> float:
        """Sentences ahead for each question left. With few, what is passed over is gone back to."""
        reached = self.asked[-1].evidence.end if self.asked else 0
        ahead = sum(focus.start >= reached for focus in self.foci)
        return max(1, ahead / (self.plan.length - len(self.asked)))

    def _candidate(self, question: Question) -> Candidate:
        return Candidate(question, self.passage, [*self.plan.earlier, *self.asked])

    def _cues(self) -> Iterator[Cue]:
        passage, reader = self.passage, self.checkers.reader
        for focus, answer, opening in aims(reader, passage, self.foci, self.asked, self.plan):
            unworded = self._candidate(Question("", answer, focus))
            can_word = unworded.has_a_span or isinstance(self.engine, YesNoEngine)
            if can_word and passes(unworded, ANSWER_CHECKS):
                history = [turn.standalone.as_exchange(passage) for turn in unworded.leading_up]
                yield Cue(
                    passage=passage,
                    history=form.needed_turns(history, unworded.evidence),
                    focus=focus,
                    answer=answer,
                    opening=opening,
                    style=Style.FULL,
                )

    def _worded(self, cues: Sequence[Cue]) -> Iterator[Choice]:
        drafts = self.engine.draft(cues, count=_DRAFTS_PER_ANSWER) if cues else []
        for cue, wordings in zip(cues, drafts, strict=True):
            for text, answer, fluency in wordings:
                if answer and self._passes(question := Question(text, answer, cue.focus)):
                    if not (choice := self._rated(question, fluency)):
                        break  # An answer's wordings are alike, so the critic need not read on.
                    yield choice

    def _confirmed(self, hope: Choice) -> Iterator[Choice]:
        candidate = self._candidate(hope.question.standalone)
        if isinstance(self.engine, YesNoEngine) and not candidate.has_a_span:
            if has_its_verdict(candidate, self.engine):
                yield hope
        elif read := as_read(candidate, self.checkers.reader):
            yield hope
            # The reader may move the answer's edges. The critic says whose are better.
            if read != candidate.question and self._passes(read):
                yield from filter(None, [self._rated(read, hope.fluency)])

    def _rated(self, question: Question, fluency: float) -> Choice | None:
        confidence = self.checkers.critic.confidence(question, self.passage, fluency)
        if confidence < _MIN_CONFIDENCE:
            return None
        if self.asked and not self.plan.standalone:
            judge = self.checkers.pronoun_judge
            question, chance = judge.best_wording(question, self.asked[-1], self.passage)
            confidence *= chance
        return Choice(self._rank(question, confidence), question, fluency)

    def _passes(self, question: Question) -> bool:
        return passes(self._candidate(question))

    def _rank(self, question: Question, confidence: float) -> float:
        passed_over = min(self.foci.index(question.evidence), 3)
        cost = _COST_OF_PASSING_OVER * passed_over / self._spare
        # Variety is no reason to ask a doubtful question.
        return confidence + confidence**2 * bonus(question, self.asked) - cost
