"""Two Rasa servers and two action servers, on one PostgreSQL and one Redis, for all these tests."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.end_to_end.faults.machines import Machine
from tests.end_to_end.faults.services import PASSWORD, Postgres, Redis
from tests.end_to_end.project import TEXT
from tests.web.served import RestLearner, riddles


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def cluster(trained, postgres, redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("machines")
    both = [Machine(trained, folder / name, postgres, redis) for name in "ab"]
    servers = [server for machine in both for server in (machine.rasa, machine.action_server)]
    try:
        for server in servers:
            server.start()
        for server in servers:
            server.wait()
        yield both
    finally:
        for machine in both:
            machine.project.kill_all()


@pytest.fixture
def machines(cluster):
    """Whatever went wrong in a test, no text, reply or password may be in a log after it."""
    yield cluster
    for machine in cluster:
        for secret in ("kumquat", "riddle", TEXT[:20], PASSWORD):
            assert secret not in machine.log()


@pytest.fixture
def client(machines):
    client = RestLearner(machines[0])
    assert client.say(riddles(30))[-1] == "Question 1: What is riddle 0?"
    return client


@pytest.fixture
def meanwhile():
    with ThreadPoolExecutor(16) as pool:
        yield pool.submit
