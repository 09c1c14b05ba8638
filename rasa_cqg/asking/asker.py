"""From a text and the questions so far to the next question: focus, answer, wording, checks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from rasa_cqg.asking.aims import aims
from rasa_cqg.asking.checks import ANSWER_CHECKS, CHECKS, Candidate
from rasa_cqg.asking.engines import DEFAULT_ENGINE, Engine, YesNoEngine, load_engine
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.follow_ups import as_follow_up
from rasa_cqg.asking.learned_focus import LearnedFocus
from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Plan, Question, Style
from rasa_cqg.asking.reader import Reader
from rasa_cqg.asking.round_trip import confirmed
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

Focus = Callable[[Passage, Sequence[Question], int], list[Span]]
"""From the text, the questions so far and their planned number to sentences, best first."""

_DRAFTS_PER_ANSWER = 3
# These bound the time of one turn on a text that yields nothing.
_MAX_FOCI = 80
_MAX_ANSWERS = 20
# Further on than this, the topic is new, and a new topic starts with a full question.
_FOLLOW_UP_CHARACTERS = 600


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
            if question := self._checked_question(cue, [*plan.earlier, *asked]):
                gap = abs(cue.focus.start - asked[-1].evidence.end) if asked else None
                if gap is not None and gap <= _FOLLOW_UP_CHARACTERS and not plan.standalone:
                    return as_follow_up(question, cue, self._engine)
                return question
        return None

    def dialogue(self, passage: Passage, plan: Plan) -> Iterator[Question]:
        asked: list[Question] = []
        while question := self.next_question(passage, asked, plan):
            asked.append(question)
            yield question

    def _cues(self, passage: Passage, asked: Sequence[Question], plan: Plan) -> Iterator[Cue]:
        # In their full wording, so that the engine knows the names behind the text's pronouns.
        history = [question.standalone.as_exchange(passage) for question in asked[-HISTORY_TURNS:]]
        used = {question.evidence for question in plan.earlier}
        foci = sorted(self._focus(passage, asked, plan.length), key=used.__contains__)[:_MAX_FOCI]
        for focus, answer, opening in aims(self._reader, passage, foci, asked, plan):
            unworded = Candidate(Question("", answer, focus), passage, [*plan.earlier, *asked])
            can_word = unworded.has_a_span or isinstance(self._engine, YesNoEngine)
            if can_word and all(check(unworded) for check in ANSWER_CHECKS):
                yield Cue(
                    passage=passage,
                    history=history,
                    focus=focus,
                    answer=answer,
                    opening=opening,
                    style=Style.FULL,
                )

    def _checked_question(self, cue: Cue, asked: Sequence[Question]) -> Question | None:
        [drafts] = self._engine.draft([cue], count=_DRAFTS_PER_ANSWER)
        candidates = [
            Candidate(Question(draft.question, draft.answer, cue.focus), cue.passage, asked)
            for draft in drafts
            if draft.answer
        ]
        for candidate in filter(_passes, candidates):
            # The reader may move an answer's edges, so what it confirms is checked again.
            if (read := confirmed(candidate, self._reader, self._engine)) and _passes(read):
                return read.question
        return None


def _passes(candidate: Candidate) -> bool:
    return all(check(candidate) for check in CHECKS)
