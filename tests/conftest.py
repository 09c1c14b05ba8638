import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from rasa_cqg.asking.asker import Asker
from rasa_cqg.passages.files import read_passage

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

TEXTS = Path(__file__).parent / "texts"


@pytest.fixture(scope="session")
def asker():
    """On the shipped weights."""
    return Asker.load()


@pytest.fixture(scope="session")
def remembering_asker(asker):
    """The real questions, each made once, so that a property test stays quick."""
    remembered = cache(asker.next_question)

    class Remembering:
        def next_question(self, passage, asked, plan):
            return remembered(passage, tuple(asked), plan)

    return Remembering()


@pytest.fixture(scope="session", params=["expenses.txt", "photosynthesis.txt"])
def passage(request):
    return read_passage(TEXTS / request.param)
