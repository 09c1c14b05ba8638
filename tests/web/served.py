"""A running `rasa-cqg serve`, and a client that makes the page's requests."""

import csv
import json
import secrets
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import StringIO
from urllib.parse import quote

import psutil
import requests
import sqlalchemy as sa

from rasa_cqg.bot.stored import state_from
from rasa_cqg.bot.web.keys import conversation_id
from tests.end_to_end.project import PATIENCE, TEXT, Project, wait_until

MAX_UPLOAD_MB = 2


@dataclass
class Served:
    project: Project
    address: str

    @property
    def page(self):
        return f"{self.address}webhooks/web/"

    @property
    def rest(self):
        return f"{self.address}webhooks/rest/webhook"

    @property
    def database(self):
        return self.project.path / "conversations.db"

    @property
    def engine(self):
        return sa.create_engine(f"sqlite:///{self.database}")

    @property
    def actions(self):
        [found] = [p for p in self.project.processes() if "action_server" in p.cmdline()[2]]
        return found

    def rows(self, sender):
        query = sa.text("SELECT data FROM events WHERE sender_id = :sender ORDER BY id")
        return [json.loads(data) for [data] in self.engine.execute(query, sender=sender)]

    def quiz(self, key):
        return self.quiz_of(conversation_id(key))

    def quiz_of(self, sender):
        """What the server knows, so that no test depends on what the weights ask."""
        slots = [row for row in self.rows(sender) if row["event"] == "slot"]
        return state_from((row["name"], row["value"]) for row in slots).quiz

    def readiness(self):
        """The parts that are not ready."""
        response = requests.get(f"{self.address}webhooks/rest/ready", timeout=PATIENCE)
        parts = response.json()
        assert (response.status_code, parts.pop("ready")) in {(200, True), (503, False)}
        assert response.ok == all(parts.values())
        return {part for part, is_ready in parts.items() if not is_ready}

    def answer(self, key):
        quiz = self.quiz(key)
        return quiz.open.question.answer_text(quiz.passage)

    def log(self):
        return "".join(path.read_text() for path in self.project.path.glob(".rasa/logs/*.log"))


@contextmanager
def serving(folder):
    project = Project.copy_of_ours(folder)
    project.edit("credentials.yml", "WebChannel:", f"WebChannel:\n  max_upload_mb: {MAX_UPLOAD_MB}")
    server = project.start("rasa-cqg", "serve", "--port", "0", stdout=subprocess.PIPE)
    try:
        line = next((line for line in server.stdout if line.startswith("Web page: ")), None)
        assert line, (folder / "output.log").read_text()
        yield Served(project, line.split()[-1])
    finally:
        server.terminate()
        server.wait()


class Learner:
    def __init__(self, served, key=""):
        self.served, self.key, self.view = served, key, None
        self.key = key or self.request("POST", "conversation").json()["key"]
        self.id = conversation_id(self.key)

    def request(self, method, path, headers=None, served=None, **options):
        headers = {"X-Quiz-Key": self.key} | (headers or {})
        url = f"{(served or self.served).page}api/{path}"
        response = requests.request(method, url, headers=headers, timeout=PATIENCE, **options)
        if response.ok and path in {"start", "reply"}:
            self.view = response.json()
        return response

    def start(self, content="", **choice):
        header = quote(json.dumps({"turn": secrets.token_hex(4)} | choice))
        body = content.encode() if isinstance(content, str) else content
        return self.request("POST", "start", {"X-Quiz": header}, data=body)

    def message(self, text):
        return {"text": text, "turn": secrets.token_hex(4), "after": self.view["turn"]}

    def send(self, message, served=None):
        return self.request("POST", "reply", served=served, json=message)

    def say(self, *texts):
        for text in texts:
            response = self.send(self.message(text))
            assert response.ok, response.text
        return self.view["quiz"]

    @property
    def answer(self):
        return self.served.answer(self.key)


class RestLearner:
    """A client that gives each message a turn id."""

    def __init__(self, served):
        self.served, self.id, self.turn = served, f"rest-{secrets.token_hex(4)}", None

    def message(self, text):
        return {
            "sender": self.id,
            "message": text,
            "turn": secrets.token_hex(4),
            "after": self.turn,
        }

    def send(self, message, served=None):
        response = requests.post((served or self.served).rest, json=message, timeout=PATIENCE)
        self.turn = response.headers.get("X-Turn", self.turn)
        return response

    def say(self, text, served=None):
        response = self.send(self.message(text), served)
        assert response.ok, response.text
        return texts(response)

    @property
    def quiz(self):
        return self.served.quiz_of(self.id)


def texts(response):
    return [reply["text"] for reply in response.json()]


def riddles(count):
    """A prepared quiz, whose answers are `kumquat0`, `kumquat1` and so on."""
    questions = [
        {"question": f"What is riddle {n}?", "answer": f"kumquat{n}"} for n in range(count)
    ]
    return json.dumps({"passage": TEXT, "questions": questions})


@contextmanager
def suspended(process):
    process.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def wait_for_a_call(actions, count=1):
    """Until Rasa has connected to the action server, which need not be running to be called."""
    [port] = {c.laddr.port for c in actions.net_connections() if c.status == psutil.CONN_LISTEN}

    def calls():
        links = (c for c in psutil.net_connections() if c.status == psutil.CONN_ESTABLISHED)
        return sum(link.raddr.port == port for link in links)

    wait_until(lambda: calls() >= count, pause=0.01)


def csv_rows(text):
    return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))
