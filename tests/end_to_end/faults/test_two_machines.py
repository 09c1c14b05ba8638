"""One conversation on two machines, with the shipped configuration."""

import subprocess
from contextlib import ExitStack
from itertools import cycle

import pytest
import requests
from redis import Redis

from tests.end_to_end.every_move import walk_every_move
from tests.end_to_end.faults.services import PASSWORD, Nginx
from tests.end_to_end.project import PATIENCE, TEXT, say
from tests.released.opening import open_and_continue
from tests.web.served import Learner, RestLearner, riddles, suspended, texts, wait_for_a_call

pytestmark = pytest.mark.slow


def test_every_move_works_when_each_turn_goes_to_the_other_machine(machines, asker):
    assert [machine.readiness() for machine in machines] == [set(), set()]
    urls = cycle(machine.rest for machine in machines)
    walk_every_move(lambda message: "\n".join(say(next(urls), message, sender="walker")), asker)


def test_our_own_serve_joins_them(client):
    server = client.served.project.start("rasa-cqg", "serve", "--port", "0", stdout=subprocess.PIPE)
    try:
        assert say(server.stdout.readline().split()[1], "kumquat0", client.id)[0].startswith(
            "Right!"
        )
    finally:
        server.terminate()
        server.wait()
    assert say(client.served.rest, "kumquat1", client.id)[0].startswith("Right!")


def test_released_conversations_continue_and_give_their_results_on_postgresql(machines):
    open_and_continue(machines[1])


def test_a_quiz_deleted_on_one_machine_is_gone_from_both(machines, client):
    learner = Learner(machines[0])
    assert learner.start(library="honeybees").ok
    assert Learner(machines[1], learner.key).request("DELETE", "conversation").ok
    assert machines[0].rows(learner.id) == []
    assert learner.request("POST", "reply", json=learner.message("again")).status_code == 404
    assert client.say("kumquat0")[0].startswith("Right!")


@pytest.mark.parametrize("sender", ["a" * 256, "a\0b"], ids=["long", "NUL"])
def test_a_sender_that_postgresql_cannot_hold_is_named(machines, sender):
    assert '"sender" must be' in say(machines[0].rest, "hello", sender=sender)[0]


@pytest.mark.parametrize("locks", ["kept", "lost"])
@pytest.mark.parametrize("channel", ["rest", "web"])
@pytest.mark.parametrize("copy", ["same id", "other id"])
def test_a_reply_sent_to_both_machines_at_once_counts_once(
    machines, postgres, redis, meanwhile, locks, channel, copy
):
    if channel == "rest":
        learner = RestLearner(machines[0])
        learner.say(riddles(3))
    else:
        (machines[0].project.path / "bot_project/passages/few.jsonl").write_text(riddles(3))
        learner = Learner(machines[0])
        assert learner.start(library="few").ok
    first = learner.message("kumquat0")
    second = first if copy == "same id" else learner.message("kumquat0")

    with postgres.saves_held_up() as wait_for_saves:
        sent = [meanwhile(learner.send, first, machines[0])]
        wait_for_saves(1)
        if locks == "lost":
            Redis("127.0.0.1", redis.port, password=PASSWORD).flushall()
        sent.append(meanwhile(learner.send, second, machines[1]))
        wait_for_saves(2 if locks == "lost" else 1)
    winner, rival = (each.result() for each in sent)
    assert (winner.status_code, rival.status_code) == (200, 200 if copy == "same id" else 409)
    assert (rival.json() == winner.json()) == (copy == "same id")
    quiz = machines[0].quiz_of(learner.id)
    assert (len(quiz.closed), quiz.open.attempts) == (1, ())


def test_a_server_at_its_capacity_says_so_and_the_same_turn_counts_later(machines, meanwhile):
    small = machines[1]
    clients = [RestLearner(small) for _ in range(3)]
    for client in clients:
        client.say(riddles(3))
    *admitted, late = clients
    message = late.message("kumquat0")
    small.rasa.restart(RASA_CQG_MAX_TURNS="2")
    try:
        with suspended(small.actions):
            waiting = [meanwhile(client.say, "kumquat0") for client in admitted]
            wait_for_a_call(small.actions, 2)
            refused = late.send(message)
        assert (refused.status_code, texts(refused)[0][:9]) == (503, "I am busy")
        assert all(each.result()[0].startswith("Right!") for each in waiting)
        assert texts(late.send(message))[0].startswith("Right!")
    finally:
        small.rasa.restart()


def test_an_action_server_at_its_capacity_says_so_and_no_turn_is_half_counted(machines, meanwhile):
    small = machines[1]
    small.action_server.restart(RASA_CQG_MAX_TURNS="1")
    clients = [RestLearner(small) for _ in range(6)]
    messages = [client.message("quiz me on panama canal") for client in clients]
    try:
        with suspended(small.actions):
            sent = [meanwhile(c.send, m) for c, m in zip(clients, messages, strict=True)]
            wait_for_a_call(small.actions, len(clients))
        answers = [each.result() for each in sent]
        assert {answer.status_code for answer in answers} == {200, 503}
        for client, message, answer in zip(clients, messages, answers, strict=True):
            if not answer.ok:
                assert [text[:9] for text in texts(answer)] == ["I am busy"]
                assert small.rows(client.id) == []
            assert texts(client.send(message))[-1].startswith("Question 1: ")
    finally:
        small.action_server.restart()


def test_a_conversation_refuses_the_text_that_would_make_it_too_large_and_goes_on(client):
    book = "\n\n".join([TEXT] * (5 * 10**6 // len(TEXT)))
    answers = (client.send(client.message(book)) for _ in range(12))
    refused = next(answer for answer in answers if not answer.ok)
    assert (refused.status_code, "no room" in refused.text) == (422, True)
    assert client.say("kumquat0")[0].startswith("Right!")


def test_the_shipped_proxy_asks_for_a_login_and_hides_a_dead_machine(machines):
    learner = Learner(machines[0])
    assert learner.start(library="honeybees").ok
    with ExitStack() as stack:
        proxy = stack.enter_context(Nginx([machine.rasa.port for machine in machines]))
        origin = f"https://127.0.0.1:{proxy.port}"

        def ask(path, login=None, message=None):
            return requests.request(
                "POST" if message else "GET",
                origin + path,
                json=message,
                auth=login and (login, PASSWORD),
                headers={"X-Quiz-Key": learner.key, "Origin": origin},
                verify=proxy.folder / "certificate.pem",
                timeout=PATIENCE,
            )

        hello = {"sender": "program", "message": "hello"}
        assert ask("/").status_code == 401
        assert "Paste a text" in ask("/", "learners").text
        assert ask("/webhooks/rest/webhook", "learners", hello).status_code == 401
        assert ask("/webhooks/rest/webhook", "programs", hello).ok
        assert ask("/status", "programs").status_code == 404

        for server in (machines[1].action_server, machines[1].rasa):
            server.kill()
            stack.callback(server.restart)
            for _ in range(2):
                skip = learner.message("Skip this question")
                learner.view = ask("/webhooks/web/api/reply", "learners", skip).json()
    assert learner.view["quiz"]["score"] == {"right": 0, "asked": 4}
