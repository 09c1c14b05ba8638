"""From a text and the questions so far to the next question: focus, answer, wording, checks."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from rasa_cqg.asking.checkers import Checkers
from rasa_cqg.asking.engines import DEFAULT_ENGINE, Engine, load_engine
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.learned_focus import LearnedFocus
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.asking.search import Search
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

Focus = Callable[[Passage, Sequence[Question], int], list[Span]]
"""From the text, the questions so far and their planned number to sentences, best first."""

# It bounds the time of one turn on a text that yields nothing.
_MAX_FOCI = 80
_NEAR_FOCI = 6


class QuestionSource(Protocol):
    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None: ...


class Asker:
    """Holds no dialogue state: the same text and earlier questions give the same next one."""

    def __init__(self, engine: Engine, checkers: Checkers, focus: Focus) -> None:
        self._engine, self.checkers, self._focus = engine, checkers, focus

    @classmethod
    def load(cls, engine: str = DEFAULT_ENGINE, focus: Focus | None = None) -> "Asker":
        focus = focus or LearnedFocus(FocusPredictor(ModelFolder.find("focus")))
        return cls(load_engine(engine), Checkers.load(), focus)

    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None:
        """None when all the planned questions are asked, or the text runs out."""
        if len(asked) >= plan.length:
            return None
        used = {question.evidence for question in plan.earlier}
        foci = _spread(sorted(self._focus(passage, asked, plan.length), key=used.__contains__))
        return Search(self._engine, self.checkers, passage, foci, asked, plan).best()

    def dialogue(self, passage: Passage, plan: Plan) -> Iterator[Question]:
        asked: list[Question] = []
        while question := self.next_question(passage, asked, plan):
            asked.append(question)
            yield question


def _spread(foci: list[Span]) -> list[Span]:
    """After the nearest, ever longer leaps: a barren stretch must not end a book's quiz."""
    if len(foci) <= _MAX_FOCI:
        return foci
    leaps = [foci[_NEAR_FOCI << leap] for leap in range((len(foci) // _NEAR_FOCI - 1).bit_length())]
    return list(dict.fromkeys([*foci[:_NEAR_FOCI], *leaps, *foci[-1:], *foci[:_MAX_FOCI]]))
