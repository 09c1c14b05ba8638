"""The functions and the class that `rasa_cqg` exports. docs/python.md describes them."""

import warnings
from functools import cache
from os import PathLike
from pathlib import Path

from rasa_cqg.asking.answering import Answerer
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.asking.questions import DEFAULT_LENGTH, Kind, Plan, Question
from rasa_cqg.bot.template import LIBRARY, template_domain, template_folder
from rasa_cqg.bot.wording import render
from rasa_cqg.errors import TextError
from rasa_cqg.grading.grader import Grader
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.library import Library
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.score import Score
from rasa_cqg.tutoring.state import State
from rasa_cqg.tutoring.tutor import Tutor

_asker = cache(Asker.load)
_grader = cache(Grader.load)


def read_file(path: str | PathLike[str]) -> Passage:
    """A txt, Markdown, HTML, PDF, DOCX or PPTX file, cleaned. Raises `TextError`."""
    passage = read_passage(Path(path))
    if passage.notice:
        warnings.warn(f"{path}: {passage.notice}", stacklevel=2)
    return passage


def read_text(text: str) -> Passage:
    """A string, cleaned as a txt file is. Raises `TextError`."""
    return Passage(clean_text(text))


def ask(
    passage: Passage,
    count: int = DEFAULT_LENGTH,
    *,
    kind: Kind | str = Kind.ANY,
    standalone: bool = False,
    seed: int = 0,
    engine: str = DEFAULT_ENGINE,
) -> list[Question]:
    """Up to `count` questions, in the order of a dialogue. A short text gives fewer."""
    if not isinstance(passage, Passage):
        raise TypeError("ask() takes a Passage. Make one with read_text() or read_file().")
    plan = Plan(count, Kind(kind), standalone=standalone, seed=seed)
    return list(_asker(engine).dialogue(passage, plan))


def grade(passage: Passage, question: Question, reply: str) -> Verdict:
    """How `reply` compares with the answer to a question that `ask` gave for `passage`."""
    references, evidence = [question.answer_text(passage)], question.evidence.of(passage.text)
    return _grader().grade(question.standalone.text, references, reply, evidence)


class Conversation:
    """The bot without Rasa, for one learner. Conversations share their models."""

    def __init__(
        self, library: str | PathLike[str] | None = None, *, engine: str = DEFAULT_ENGINE
    ) -> None:
        """`library` is a folder of texts and prepared quizzes. By default, the sample texts."""
        folder = template_folder() / LIBRARY if library is None else Path(library)
        if library is not None and not folder.is_dir():
            raise TextError(f"The library {folder} is not a folder.")
        asker = _asker(engine)
        self._tutor = Tutor(
            asker=asker,
            grader=_grader(),
            answerer=Answerer(asker.checkers.reader),
            library=Library(folder),
        )
        self._responses = template_domain()["responses"]
        self._state = State()

    def say(self, message: str) -> list[str]:
        """The bot's replies to one message."""
        record, replies = self._tutor.step(self._state, move_in(message, self._state))
        self._state = self._state.after(record)
        return [render(reply, self._responses) for reply in replies]

    @property
    def question(self) -> Question | None:
        """The question that waits for a reply."""
        return self._state.open_question

    @property
    def score(self) -> Score:
        """Of the latest round."""
        return Score.of(self._state.quiz.asked if self._state.quiz else ())
