"""A bot project in a scratch folder, and the real processes that run in it."""

import json
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import psutil
import requests

from rasa_cqg.asking.questions import DEFAULT_LENGTH, Plan
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.passage import Passage

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
PATIENCE = 240
PROMPT = "Your input ->"
TEXT = "\n\n".join(
    path.read_text().strip() for path in sorted((ROOT / "tests/texts").glob("*.txt"))
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, pause=0.2):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return result


def expected_dialogue(asker, text=TEXT, length=DEFAULT_LENGTH):
    """(question, answer) for each turn: replies do not change what is asked."""
    passage = Passage(clean_text(text))
    return [question.as_exchange(passage) for question in asker.dialogue(passage, Plan(length))]


def say(url, message, sender="learner"):
    response = requests.post(url, json={"sender": sender, "message": message}, timeout=PATIENCE)
    return [reply["text"] for reply in response.json()]


class Project:
    def __init__(self, path, programs=BIN, environment=os.environ):
        self.path, self.action_port = path, free_port()
        self.programs, self.environment = programs, environment
        if (endpoints := path / "endpoints.yml").exists():
            endpoints.write_text(re.sub(r":\d+/", f":{self.action_port}/", endpoints.read_text()))

    @classmethod
    def copy_of_ours(cls, path):
        for name in ("config.yml", "domain.yml", "endpoints.yml", "credentials.yml", "actions.py"):
            shutil.copy(ROOT / name, path)
        shutil.copytree(ROOT / "bot_project", path / "bot_project")
        return cls(path)

    def edit(self, name, old, new):
        text = (self.path / name).read_text()
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1))

    def run(self, program, *arguments, check=True, **environment):
        result = subprocess.run(
            [self.programs / program, *arguments],
            cwd=self.path,
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def start(self, program, *arguments, **options):
        with (self.path / "output.log").open("a") as log:
            options = {"stdout": log, "stderr": log, "env": self.environment} | options
            return subprocess.Popen(
                [self.programs / program, *arguments], cwd=self.path, text=True, **options
            )

    def start_actions(self):
        process = self.start("rasa", "run", "actions", "--port", str(self.action_port))
        self._wait_for(process, f"http://127.0.0.1:{self.action_port}/health")
        return process

    def start_rasa(self):
        """The REST channel's address."""
        port = free_port()
        process = self.start("rasa", "run", "--interface", "127.0.0.1", "--port", str(port))
        self._wait_for(process, f"http://127.0.0.1:{port}/")
        return f"http://127.0.0.1:{port}/webhooks/rest/webhook"

    def terminal(self, program, *arguments):
        return pexpect.spawn(
            str(self.programs / program),
            list(map(str, arguments)),
            cwd=self.path,
            env=self.environment | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
            encoding="utf-8",
            timeout=PATIENCE,
            dimensions=(50, 200),
            # Tests started in the background would hand down a Ctrl+C that is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def processes(self):
        found = psutil.process_iter(["cwd"])
        return [process for process in found if process.info["cwd"] == str(self.path)]

    def kill_all(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not self.processes())

    def stored_events(self):
        with sqlite3.connect(self.path / "conversations.db") as store:
            return [json.loads(data) for [data] in store.execute("SELECT data FROM events")]

    def _wait_for(self, process, url):
        def answers():
            assert process.poll() is None, (self.path / "output.log").read_text()
            with suppress(requests.ConnectionError):
                return requests.get(url, timeout=PATIENCE).ok

        wait_until(answers)


def type_into(terminal, message):
    """Sends one message as a terminal sends a paste, and presses Enter."""
    terminal.expect_exact(PROMPT)
    _paste(terminal, message)


def converse(terminal, message):
    """At a prompt, sends a message and returns all that is printed before the next prompt."""
    _paste(terminal, message)
    # A prompt is drawn several times, but turns bracketed paste on and off only once.
    terminal.expect_exact("\x1b[?2004l")
    terminal.expect_exact("\x1b[?2004h")
    said = re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\r", "", terminal.before)
    terminal.expect_exact(PROMPT)
    return said


def _paste(terminal, message):
    terminal.send(f"\x1b[200~{message}\x1b[201~\r")
