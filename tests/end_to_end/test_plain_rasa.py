"""The plain Rasa commands, on the shipped weights."""

import json

import pexpect
import psutil
import pytest
import requests

from tests.end_to_end.every_move import walk_every_move
from tests.end_to_end.project import (
    PATIENCE,
    PROMPT,
    TEXT,
    converse,
    expected_dialogue,
    free_port,
    say,
)

RIGHT_TURNS = {0, 2, 3}


def test_rest_carries_on_after_both_servers_are_killed_and_knows_every_move(project, asker):
    dialogue = expected_dialogue(asker)
    actions, url = project.start_actions(), project.start_rasa()
    listening = [c.laddr.ip for c in psutil.Process(actions.pid).net_connections() if not c.raddr]
    assert listening == ["127.0.0.1"]

    page = url.replace("rest/webhook", "web/")
    assert "Paste a text" in requests.get(page, timeout=PATIENCE).text
    assert requests.post(f"{page}api/conversation", timeout=PATIENCE).json()["key"]

    assert "honeybees" in say(url, "hi")[-1]
    replies = say(url, TEXT)
    for turn, (question, answer) in enumerate(dialogue[:5]):
        assert replies[-1] == f"Question {turn + 1}: {question}"
        replies = say(url, answer if turn in RIGHT_TURNS else "zebras")
        if replies[0] == "Not quite. Try once more.":
            replies = say(url, "lions")
        verdict = "Right!" if turn in RIGHT_TURNS else "Not quite."
        assert replies[0] == f"{verdict} The answer is: {answer}"
    sixth = f"Question 6: {dialogue[5].question}"
    assert replies[-1] == sixth

    actions.kill()
    actions.wait()
    [apology] = say(url, dialogue[5].answer)
    assert "The same question is still open" in apology
    [apology] = say(url, "hi", sender="another")
    assert "went wrong" in apology

    project.kill_all()
    project.start_actions()
    url = project.start_rasa()
    [repeated] = say(url, "repeat")
    assert repeated.startswith(sixth)
    assert say(url, dialogue[5].answer)[0].startswith("Right!")
    assert say(url, "stop")[0] == "Your score: 4 out of 6."

    slots = [event for event in project.stored_events() if event["event"] == "slot"]
    assert [event["value"] for event in slots if event["name"] == "cqg_passage"] == [TEXT]
    assert all(len(json.dumps(e["value"])) < 400 for e in slots if e["name"] == "cqg_turn")

    # The same servers then serve another learner, since each start costs more than all the turns.
    walk_every_move(lambda message: "\n".join(say(url, message, sender="walker")), asker)
    log = (project.path / "output.log").read_text()
    assert "Photosynthesis" not in log
    assert "zebras" not in log


def test_the_shell_carries_on_after_both_servers_are_killed_and_knows_every_move(project, asker):
    def open_shell():
        project.start_actions()
        address = ["--interface", "127.0.0.1", "--port", free_port()]
        shell = project.terminal("rasa", "shell", *address, "--conversation-id", "learner")
        shell.expect_exact(PROMPT)
        return shell

    dialogue = expected_dialogue(asker)
    shell = open_shell()
    assert "Paste a text" in converse(shell, "hello")
    said = converse(shell, TEXT)
    for turn, (question, answer) in enumerate(dialogue[:5]):
        assert f"Question {turn + 1}: {question}" in said
        said = converse(shell, answer if turn in RIGHT_TURNS else "zebras")
        if "Try once more" in said:
            said = converse(shell, "lions")
        assert ("Right!" if turn in RIGHT_TURNS else "Not quite.") in said
    assert f"Question 6: {dialogue[5].question}" in said

    project.kill_all()
    shell = open_shell()
    assert f"Question 6: {dialogue[5].question}" in converse(shell, "repeat")
    assert "Your score: 3 out of 5." in converse(shell, "stop")
    walk_every_move(lambda message: converse(shell, message), asker)
    shell.send("/stop\r")
    shell.expect(pexpect.EOF)


@pytest.mark.slow
def test_rasa_test_passes_with_the_paths_in_the_readme(project):
    tests = "bot_project/tests"
    project.run("rasa", "test", "--stories", tests, "--nlu", tests, "--fail-on-prediction-errors")
    for report in ("story_report.json", "intent_report.json"):
        assert json.loads((project.path / "results" / report).read_text())["accuracy"] == 1


@pytest.mark.slow
def test_the_action_server_does_not_start_on_a_damaged_model(project, tmp_path):
    (tmp_path / "t5").mkdir()
    command = ["rasa", "run", "actions", "--port", str(free_port())]
    result = project.run(*command, check=False, RASA_CQG_MODELS=str(tmp_path))
    assert result.returncode != 0
    assert "git restore models/t5" in result.stderr.splitlines()[-1]


@pytest.mark.slow
def test_a_host_bot_keeps_its_own_rules_and_a_session_may_expire(project):
    (project.path / "bot_project/data/rules.yml").write_text(
        "rules:\n"
        "- {rule: Thanks, steps: [{intent: thank}, {action: utter_welcome}]}\n"
        "- {rule: Stop, steps: [{intent: goodbye}, {action: utter_back}]}\n"
    )
    project.edit("config.yml", "    core_fallback_action_name: action_cqg_turn\n", "")
    project.edit("config.yml", "  - name: rasa_cqg.bot.text_spotter.TextSpotter\n", "")
    # Every message then begins a new session.
    project.edit("domain.yml", "session_expiration_time: 0", "session_expiration_time: 0.00001")
    project.run("rasa", "train")
    project.start_actions()
    url = project.start_rasa()

    assert "welcome" in say(url, "thanks")[0]
    assert "took back" in say(url, "stop")[0]
    assert not any("Question" in reply for reply in say(url, TEXT))
    assert "Paste a text" in say(url, "quiz me")[0]
    assert say(url, TEXT)[-1].startswith("Question 1: ")
    assert say(url, "thanks")[-1].startswith("Question 1: ")
    assert say(url, "skip")[-1].startswith("Question 2: ")
    assert "still 0 out of 1" in say(url, "/back")[0]
    assert say(url, "stop")[0] == "Your score: 0 out of 1."
    assert "welcome" in say(url, "thanks")[0]
