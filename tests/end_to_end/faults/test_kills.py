"""SIGKILL in mid-turn, 20 times for each server."""

import random
import time
from contextlib import suppress
from itertools import cycle, islice

import psutil
import pytest
import requests

from tests.end_to_end.project import wait_until
from tests.web.served import Learner, RestLearner, riddles, suspended, texts, wait_for_a_call

pytestmark = pytest.mark.slow

KILLS = 20


def test_rasa_is_killed_at_each_stage_of_a_turn_and_each_turn_counts_once(
    machines, client, postgres, redis, meanwhile
):
    victim, other = machines
    (victim.project.path / "bot_project/passages/many.jsonl").write_text(riddles(30))
    page = Learner(victim)
    assert page.start(library="many").ok
    chance = random.Random(0)

    def closed(learner):
        return victim.quiz_of(learner.id).closed

    def while_the_action_runs(send, _):
        with suspended(victim.actions):
            sent = send()
            wait_for_a_call(victim.actions)
            victim.rasa.kill()
        return sent

    def while_saving(send, _):
        with postgres.saves_held_up() as wait_for_saves:
            sent = send()
            wait_for_saves(1)
            victim.rasa.kill()
        return sent

    def between_saving_and_answering(send, is_saved):
        # The answer follows the release of the lock.
        lock_store = psutil.Process(redis.process.pid)
        with postgres.saves_held_up() as wait_for_saves:
            sent = send()
            wait_for_saves(1)
            lock_store.suspend()
        try:
            wait_until(is_saved, pause=0.01)
            victim.rasa.kill()
        finally:
            lock_store.resume()
        return sent

    def at_any_moment(send, _):
        sent = send()
        time.sleep(chance.uniform(0, 0.1))
        victim.rasa.kill()
        return sent

    stages = [while_the_action_runs, while_saving, between_saving_and_answering, at_any_moment]
    plan = [(stage, learner) for stage in stages for learner in (client, page)]
    for number, (kill, learner) in enumerate(islice(cycle(plan), KILLS)):
        done = len(closed(learner))
        message = learner.message(f"kumquat{done}")
        sent = kill(
            lambda: meanwhile(learner.send, message),  # noqa: B023
            lambda: len(closed(learner)) > done,  # noqa: B023
        )
        assert kill is at_any_moment or isinstance(sent.exception(), requests.ConnectionError)
        victim.rasa.start()
        if number % 3 == 0:
            victim.rasa.wait()
        again = learner.send(message, victim if number % 3 == 0 else other)
        assert f"Right! The answer is: kumquat{done}" in again.text
        with suppress(requests.RequestException):
            assert sent.result().json() == again.json()
        victim.rasa.wait()

    for learner in (client, page):
        replies = [[attempt.reply for attempt in item.attempts] for item in closed(learner)]
        assert replies == [[f"kumquat{n}"] for n in range(KILLS // 2)]
        assert victim.quiz_of(learner.id).open.attempts == ()


def test_the_action_server_is_killed_while_it_makes_a_question_and_each_turn_counts_once(
    machines, meanwhile
):
    victim, other = machines
    chance, interrupted = random.Random(0), 0
    for number in range(KILLS):
        learner = Learner(other) if number % 2 else RestLearner(other)
        if number % 2:
            assert learner.start(library="panama canal").ok
        else:
            learner.say("quiz me on panama canal")
        before, message = victim.rows(learner.id), learner.message("Skip this question")
        with suspended(victim.actions):
            sent = meanwhile(learner.send, message, victim)
            wait_for_a_call(victim.actions)
        time.sleep(chance.uniform(0, 0.1))
        victim.action_server.kill()
        if not sent.result().ok:
            interrupted += 1
            assert sent.result().status_code == 503
            assert "The same question is still open" in sent.result().text
            assert victim.rows(learner.id) == before
        assert victim.readiness() == {"models"}

        victim.action_server.start()
        assert "Question 2: " in learner.send(message, other).text
        assert len(victim.quiz_of(learner.id).closed) == 1
        wait_until(lambda: not victim.readiness())
    assert interrupted > KILLS // 2


def test_an_action_server_that_hangs_is_not_ready_and_the_learner_is_told(client, meanwhile):
    machine, message = client.served, client.message("kumquat0")
    with suspended(machine.actions):
        sent = meanwhile(client.send, message)
        assert machine.readiness() == {"models"}
        assert "I am busy" in texts(client.send(message))[0]
        assert "did not count" in texts(sent.result())[0]
    assert texts(client.send(message))[0].startswith("Right!")
