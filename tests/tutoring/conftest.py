from functools import cache
from types import SimpleNamespace

import pytest

from rasa_cqg.asking.answering import Answerer
from rasa_cqg.asking.reader import Reader
from rasa_cqg.grading.grader import Grader
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.library import Library
from rasa_cqg.tutoring.tutor import Tutor
from tests.tutoring.conversation import LIBRARY, FixedQuestions


@pytest.fixture(scope="session")
def answerer():
    return Answerer(Reader(ModelFolder.find("answers")))


@pytest.fixture(scope="session")
def parts(answerer):
    """The real grader and reader, each run once for an input, so that property tests are quick."""
    remembered = cache(Grader.load().grade)

    def grade(question, references, reply, evidence=""):
        return remembered(question, tuple(references), reply, evidence)

    return {
        "grader": SimpleNamespace(grade=grade),
        "answerer": SimpleNamespace(answer=cache(answerer.answer)),
        "library": Library(LIBRARY),
    }


@pytest.fixture(scope="session")
def tutor(parts):
    return Tutor(asker=FixedQuestions(), **parts)
