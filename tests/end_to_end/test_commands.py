"""`rasa-cqg chat` and `rasa-cqg serve`."""

import socket
import subprocess

import pexpect
import pytest

from tests.end_to_end.project import TEXT, expected_dialogue, say, type_into, wait_until


def rest_url(server):
    line = server.stdout.readline()
    assert line.startswith("REST: http://127.0.0.1:"), line
    return line.split()[1]


def test_chat_is_quiet_resumes_after_a_kill_and_leaves_nothing_behind(project, asker, tmp_path):
    first, second, *_ = expected_dialogue(asker)
    (tmp_path / "text.txt").write_text(TEXT)
    chat = project.terminal("rasa-cqg", "chat", tmp_path / "text.txt")
    chat.expect_exact(f"Question 1: {first.question}")
    assert len(chat.before.splitlines()) <= 6, chat.before
    type_into(chat, first.answer)
    chat.expect_exact(f"Question 2: {second.question}")
    chat.kill(9)
    wait_until(lambda: not project.processes())

    chat = project.terminal("rasa-cqg", "chat")
    chat.expect_exact("at question 2, with 1 out of 1 right")
    assert "Training" not in chat.before
    chat.expect_exact("Resume it?")
    chat.send("\r")
    chat.expect_exact(f"Question 2: {second.question}")
    type_into(chat, "stop")
    chat.expect_exact("Your score: 1 out of 1.")
    type_into(chat, "/stop")
    chat.expect(pexpect.EOF)
    assert chat.wait() == 0
    assert project.processes() == []


@pytest.mark.slow
def test_two_servers_run_at_once_on_a_freshly_trained_model(project):
    project.edit("domain.yml", "Hello!", "Welcome to class!")
    servers = [project.start("rasa-cqg", "serve", stdout=subprocess.PIPE) for _ in range(2)]
    urls = [rest_url(server) for server in servers]
    assert urls[0] != urls[1]
    assert say(urls[0], "hi")[0].startswith("Welcome to class!")
    question = say(urls[1], "1")[-1]
    assert say(urls[0], "repeat") == [question]
    for process in project.processes():
        assert all(link.laddr.ip == "127.0.0.1" for link in process.net_connections())

    servers[0].terminate()
    [action_server] = [
        process
        for process in project.processes()
        if process.ppid() == servers[1].pid and "action_server" in process.cmdline()[2]
    ]
    action_server.kill()
    assert servers[1].wait() == 1
    servers[0].wait()
    assert project.processes() == []
    assert "The action server stopped" in (project.path / "output.log").read_text()


def test_a_port_in_use_is_named(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = project.run("rasa-cqg", "serve", "--port", port, check=False)
    assert (
        result.stderr
        == f"error: Cannot listen on 127.0.0.1, port {port}: Address already in use.\n"
    )


@pytest.mark.slow
def test_a_damaged_model_is_named(project, tmp_path):
    (tmp_path / "t5").mkdir()
    result = project.run("rasa-cqg", "serve", check=False, RASA_CQG_MODELS=str(tmp_path))
    assert "git restore models/t5" in result.stderr
    assert "Traceback" not in result.stderr
    assert project.processes() == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("endpoints.yml", "type: SQL", "type: SQLight", "SQLight"),
        ("endpoints.yml", "conversations.db", "domain.yml", "file is not a database"),
        ("domain.yml", "intents:", "intents: [", "domain.yml"),
        ("domain.yml", "utter_cqg_failed_in_quiz:", "utter_other:", "utter_cqg_failed_in_quiz"),
    ],
)
def test_a_broken_project_is_named(project, file, old, new, cause):
    project.edit(file, old, new)
    result = project.run("rasa-cqg", "serve", check=False)
    assert result.returncode == 1
    assert cause in result.stderr
    assert project.processes() == []


@pytest.mark.slow
def test_ccnet_holds_a_whole_conversation(project):
    url = rest_url(project.start("rasa-cqg", "serve", "--engine", "ccnet", stdout=subprocess.PIPE))
    replies = say(url, "quiz me with 3 questions on panama canal")
    for number in (1, 2, 3):
        assert replies[-1].startswith(f"Question {number}: ")
        replies = say(url, "skip")
        assert replies[1].startswith("The text says: ")
    assert any(
        reply.startswith("Your score: 0 out of 3.") for reply in [*replies, *say(url, "stop")]
    )
