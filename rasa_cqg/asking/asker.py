"""From a text and the questions so far to the next question: focus, answer, wording, checks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from rasa_cqg.asking.checks import ANSWER_CHECKS, CHECKS, Candidate
from rasa_cqg.asking.engines import DEFAULT_ENGINE, Engine, load_engine
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.learned_focus import LearnedFocus
from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Kind, Plan, Question
from rasa_cqg.asking.reader import Reader
from rasa_cqg.asking.round_trip import confirmed
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

Focus = Callable[[Passage, Sequence[Question], int], list[Span]]
"""From the text, the questions so far and their planned number to sentences, best first."""

_ANSWERS_PER_FOCUS = 3
_MIN_ANSWER_CHANCE = 0.05
_MIN_CHANCE_OF_KIND = 0.5
_DRAFTS_PER_ANSWER = 3
# These bound the time of one turn on a text that yields nothing.
_MAX_FOCI = 80
_MAX_ANSWERS = 20


class QuestionSource(Protocol):
    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None: ...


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

    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None:
        """None when all the planned questions are asked, or the text runs out."""
        if len(asked) >= plan.length:
            return None
        for cue in islice(self._cues(passage, asked, plan), _MAX_ANSWERS):
            [drafts] = self._engine.draft([cue], count=_DRAFTS_PER_ANSWER)
            candidates = [
                Candidate(Question(draft.question, draft.answer, cue.focus), passage, asked)
                for draft in drafts
                if draft.answer
            ]
            # The reader may move an answer's edges, so what it confirms is checked again.
            for candidate in filter(_passes, candidates):
                if (read := confirmed(candidate, self._reader)) and _passes(read):
                    return read.question
        return None

    def dialogue(self, passage: Passage, plan: Plan) -> Iterator[Question]:
        asked: list[Question] = []
        while question := self.next_question(passage, asked, plan):
            asked.append(question)
            yield question

    def _cues(self, passage: Passage, asked: Sequence[Question], plan: Plan) -> Iterator[Cue]:
        history = [question.as_exchange(passage) for question in asked[-HISTORY_TURNS:]]
        for focus in self._focus(passage, asked, plan.length)[:_MAX_FOCI]:
            for answer in self._answers(passage, focus, plan.kind):
                unworded = Candidate(Question("", answer, focus), passage, asked)
                if all(check(unworded) for check in ANSWER_CHECKS):
                    yield Cue(
                        passage=passage,
                        history=history,
                        focus=focus,
                        answer=answer,
                        opening=plan.kind.opening,
                    )

    def _answers(self, passage: Passage, focus: Span, kind: Kind) -> list[Span]:
        if kind in {Kind.ANY, Kind.WHAT}:
            found = self._reader.worth_asking(passage, focus, _ANSWERS_PER_FOCUS)
            return [span for span, chance in found if chance >= _MIN_ANSWER_CHANCE]
        # Asked a bare "Why?", the reader points at a reason if the sentence gives one.
        answer = self._reader.answer(f"{kind.opening}?", passage, focus)
        return [answer.span] if answer and answer.probability >= _MIN_CHANCE_OF_KIND else []


def _passes(candidate: Candidate) -> bool:
    return all(check(candidate) for check in CHECKS)
