"""A store that cannot be reached is admitted, and never looks like a new conversation."""

import pexpect
import pytest
import requests

from tests.end_to_end.faults.services import PASSWORD
from tests.end_to_end.project import PROMPT, converse, free_port, say, wait_until
from tests.web.served import Learner, RestLearner, riddles, suspended, texts

pytestmark = pytest.mark.slow

_AWAITING_STANDBY = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
_FAILING_SDK = "import rasa_sdk.executor\ndel rasa_sdk.executor.ActionExecutor.validate_events\n"


@pytest.mark.parametrize("part", ["store", "locks"])
def test_an_outage_in_mid_conversation_and_at_a_start_loses_nothing(
    machines, client, postgres, redis, part
):
    page = Learner(machines[0])
    assert page.start(library="honeybees").ok
    message, answer = client.message("kumquat0"), page.message(page.answer)
    with (postgres if part == "store" else redis).down():
        machines[1].rasa.restart()
        for machine in machines:
            assert machine.readiness() == {part}
            for refused in (client.send(message, machine), page.send(answer, machine)):
                assert (refused.status_code, "did not count" in refused.text) == (503, True)
            assert "did not count" in say(machine.rest, "kumquat", sender="no ids")[0]
    assert texts(client.send(message, machines[1]))[0].startswith("Right!")
    assert page.send(answer, machines[0]).json()["quiz"]["score"] == {"right": 1, "asked": 1}


def test_a_restart_of_both_stores_between_turns_goes_unnoticed(client, postgres, redis):
    with postgres.down(), redis.down():
        pass
    assert client.say("kumquat0")[0].startswith("Right!")


def test_a_crash_of_the_database_in_a_save_counts_nothing(client, postgres, meanwhile):
    message = client.message("kumquat0")
    with postgres.saves_held_up() as wait_for_saves:
        sent = meanwhile(client.send, message)
        wait_for_saves(1)
        with postgres.down():
            assert "did not count" in texts(sent.result())[0]
    assert client.quiz.closed == ()
    assert texts(client.send(message))[0].startswith("Right!")


def test_a_commit_that_gets_no_answer_is_not_said_to_have_failed(client, postgres, meanwhile):
    database, message = postgres.engine(), client.message("kumquat0")
    # Every commit is then made, and waits to be answered for a standby that does not exist.
    database.execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
    with postgres.down():
        pass
    sent = meanwhile(client.send, message)
    wait_until(lambda: database.scalar(_AWAITING_STANDBY))
    database.execute("ALTER SYSTEM RESET synchronous_standby_names")
    with postgres.down():
        assert "cannot tell whether that was saved" in texts(sent.result())[0]
    assert texts(client.send(message))[0].startswith("Right!")
    assert (len(client.quiz.closed), client.quiz.open.attempts) == (1, ())


def test_a_first_start_without_the_database_makes_its_table_later(machines, postgres):
    postgres.engine().execute("DROP TABLE events")
    with postgres.down():
        machines[0].rasa.restart()
    assert RestLearner(machines[0]).say(riddles(1))[-1].startswith("Question 1: ")


def test_rasa_on_a_damaged_model_is_not_ready_and_not_silent(machines):
    machine = machines[1]
    damaged = machine.project.path / "models/newest.tar.gz"
    damaged.write_text("no archive")
    try:
        machine.rasa.restart()
        assert machine.readiness() == {"rasa_model"}
        assert "no model" in say(machine.rest, "hello")[0]
    finally:
        damaged.unlink()
        machine.rasa.restart()


def test_our_commands_name_a_store_that_is_down(machines, postgres, redis):
    project = machines[0].project
    for service, command, cause in [
        (postgres, ["results"], "The conversation store cqg cannot be used"),
        (postgres, ["serve", "--port", "0"], "The conversation store cqg cannot be used"),
        (redis, ["serve", "--port", "0"], "The lock store of endpoints.yml cannot be used"),
    ]:
        with service.down():
            result = project.run("rasa-cqg", *command, check=False)
        assert (result.returncode, result.stdout, cause in result.stderr) == (1, "", True)
        assert not any(noise in result.stderr for noise in ("Traceback", PASSWORD))


def test_the_shell_shows_no_verdict_that_was_not_saved(client, postgres):
    address = ["--interface", "127.0.0.1", "--port", free_port()]
    project, database = client.served.project, postgres.engine()
    with postgres.down():
        shell = project.terminal("rasa", "shell", *address, "--conversation-id", client.id)
        shell.expect_exact(PROMPT)
        unread = converse(shell, "kumquat0")
    database.execute("ALTER TABLE events ADD CONSTRAINT jam CHECK (type_name != 'user') NOT VALID")
    unsaved = converse(shell, "kumquat0")
    database.execute("ALTER TABLE events DROP CONSTRAINT jam")
    for said in (unread, unsaved):
        assert "did not count" in said
        assert not any(words in said for words in ("kumquat", "Paste a text", "Question 2"))
    assert "Right! The answer is: kumquat0" in converse(shell, "kumquat0")
    shell.send("/stop\r")
    shell.expect(pexpect.EOF)
    assert len(client.quiz.closed) == 1


def test_rasas_own_rest_channel_is_guarded_too(client, postgres):
    machine = client.served
    credentials = machine.project.path / "credentials.yml"
    ours = credentials.read_text()
    credentials.write_text("rest:")
    machine.rasa.restart()
    try:
        with postgres.down():
            assert "did not count" in say(machine.rest, "kumquat0", sender=client.id)[0]
        message = {"sender": client.id, "message": "kumquat0"}
        with suspended(machine.actions), pytest.raises(requests.ReadTimeout):
            requests.post(machine.rest, json=message, timeout=2)
        wait_until(lambda: client.quiz.closed)
        assert say(machine.rest, "kumquat1", sender=client.id)[0].startswith("Right!")
    finally:
        credentials.write_text(ours)
        machine.rasa.restart()


def test_an_action_server_that_sends_the_request_back_in_its_error_leaks_nothing(client):
    machine = client.served
    # The SDK then fails outside our action, as it does on a timeout.
    machine.project.edit("actions.py", "import os\n", f"import os\n{_FAILING_SDK}")
    machine.action_server.restart()
    try:
        [apology] = say(machine.rest, "kumquat0", sender=client.id)
        assert "The same question is still open" in apology
        assert "ClientResponseError" in machine.log()
    finally:
        machine.project.edit("actions.py", _FAILING_SDK, "")
        machine.action_server.restart()
