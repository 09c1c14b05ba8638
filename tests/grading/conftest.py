import pytest

from rasa_cqg.grading.grader import Grader


@pytest.fixture(scope="session")
def grader():
    """On the shipped weights."""
    return Grader.load()
