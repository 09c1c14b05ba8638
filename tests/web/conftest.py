import pytest

from tests.web.served import Learner, serving


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One server for all these tests, since a start costs more than their turns."""
    with serving(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def learner(served):
    """At the first question of three."""
    learner = Learner(served)
    assert learner.start(library="panama canal", length=3).ok
    return learner
