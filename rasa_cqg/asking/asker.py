"""From a text and the questions so far to the next question: focus, answer, wording, checks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Protocol

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.aims import aims
from rasa_cqg.asking.checks import ANSWER_CHECKS, CHECKS, Candidate
from rasa_cqg.asking.engines import DEFAULT_ENGINE, Draft, Engine, YesNoEngine, load_engine
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.follow_ups import as_follow_up
from rasa_cqg.asking.learned_focus import LearnedFocus
from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Plan, Question, Style
from rasa_cqg.asking.reader import Reader
from rasa_cqg.asking.round_trip import Confirmed, confirmed_span, confirmed_verdict
from rasa_cqg.asking.variety import bonus
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

Focus = Callable[[Passage, Sequence[Question], int], list[Span]]
"""From the text, the questions so far and their planned number to sentences, best first."""

_ANSWERS_PER_BATCH = 4
_DRAFTS_PER_ANSWER = 2
# After each batch, the best question so far is asked if its rank reaches that batch's bar. With
# _MAX_FOCI, these bound the time of one turn on a text that yields nothing.
_BARS = (0.78, 0.68, 0.6, 0.5, 0.45, 0.45)
_MAX_FOCI = 80
_MIN_CONFIDENCE = 0.45
# Both at their full size when the text has just one sentence left for each question.
_LENIENCE = 0.15
_COST_OF_PASSING_OVER = 0.05


class QuestionSource(Protocol):
    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None: ...


class _Choice(NamedTuple):
    rank: float
    question: Question
    cue: Cue


class Asker:
    """Holds no dialogue state: the same text and earlier questions give the same next one."""

    def __init__(self, engine: Engine, reader: Reader, focus: Focus) -> None:
        self._engine, self._reader, self._focus = engine, reader, focus

    @classmethod
    def load(cls, engine: str = DEFAULT_ENGINE, focus: Focus | None = None) -> "Asker":
        return cls(
            load_engine(engine),
            Reader(ModelFolder.find("answers")),
            focus or LearnedFocus(FocusPredictor(ModelFolder.find("focus"))),
        )

    @property
    def reader(self) -> Reader:
        return self._reader

    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None:
        """None when all the planned questions are asked, or the text runs out."""
        if len(asked) >= plan.length or not (best := self._best(passage, asked, plan)):
            return None
        if plan.standalone or not asked:
            return best.question
        history = [question.as_exchange(passage) for question in asked[-HISTORY_TURNS:]]
        cue = replace(best.cue, history=history, answer=best.question.answer)
        return as_follow_up(best.question, asked[-1], cue, self._engine)

    def dialogue(self, passage: Passage, plan: Plan) -> Iterator[Question]:
        asked: list[Question] = []
        while question := self.next_question(passage, asked, plan):
            asked.append(question)
            yield question

    def _best(self, passage: Passage, asked: Sequence[Question], plan: Plan) -> _Choice | None:
        used = {question.evidence for question in plan.earlier}
        foci = sorted(self._focus(passage, asked, plan.length), key=used.__contains__)[:_MAX_FOCI]
        # With few sentences to spare, one that is passed over must be gone back to.
        reached = asked[-1].evidence.end if asked else 0
        spare = max(1, sum(focus.start >= reached for focus in foci) / (plan.length - len(asked)))
        cues, choices = self._cues(passage, foci, asked, plan), []
        for bar in _BARS:
            batch = list(islice(cues, _ANSWERS_PER_BATCH))
            drafts = self._engine.draft(batch, count=_DRAFTS_PER_ANSWER)
            for cue, wordings in zip(batch, drafts, strict=True):
                if found := self._first_confirmed(cue, wordings, [*plan.earlier, *asked]):
                    question = found.candidate.question
                    cost = _COST_OF_PASSING_OVER * min(foci.index(cue.focus), 3) / spare
                    rank = found.confidence + bonus(question, passage, asked) - cost
                    choices.append(_Choice(rank, question, cue))
            if not batch or any(choice.rank >= bar - _LENIENCE / spare**2 for choice in choices):
                break
        return max(choices, key=lambda choice: choice.rank, default=None)

    def _cues(
        self, passage: Passage, foci: Sequence[Span], asked: Sequence[Question], plan: Plan
    ) -> Iterator[Cue]:
        for focus, answer, opening in aims(self._reader, passage, foci, asked, plan):
            unworded = Candidate(Question("", answer, focus), passage, [*plan.earlier, *asked])
            can_word = unworded.has_a_span or isinstance(self._engine, YesNoEngine)
            if can_word and all(check(unworded) for check in ANSWER_CHECKS):
                history = [turn.standalone.as_exchange(passage) for turn in unworded.leading_up]
                yield Cue(
                    passage=passage,
                    # Older turns cost time, and are only needed for the names behind pronouns.
                    history=history if form.pronouns_in(unworded.evidence) else history[-1:],
                    focus=focus,
                    answer=answer,
                    opening=opening,
                    style=Style.FULL,
                )

    def _first_confirmed(
        self, cue: Cue, drafts: Sequence[Draft], asked: Sequence[Question]
    ) -> Confirmed | None:
        for text, answer, fluency in drafts:
            candidate = answer and Candidate(Question(text, answer, cue.focus), cue.passage, asked)
            if not candidate or not _passes(candidate):
                continue
            if isinstance(self._engine, YesNoEngine) and not candidate.has_a_span:
                found = confirmed_verdict(candidate, fluency, self._engine)
            else:
                found = confirmed_span(candidate, fluency, self._reader)
            # The reader may move an answer's edges, so what it confirms is checked again.
            is_good = found and found.confidence >= _MIN_CONFIDENCE and _passes(found.candidate)
            return found if is_good else None
        return None


def _passes(candidate: Candidate) -> bool:
    return all(check(candidate) for check in CHECKS)
