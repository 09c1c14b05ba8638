"""A running `rasa-cqg serve`, and a client that makes the page's requests."""

import csv
import json
import secrets
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import StringIO
from urllib.parse import quote

import requests

from rasa_cqg.bot.stored import state_from
from rasa_cqg.bot.web.keys import conversation_id
from tests.end_to_end.project import PATIENCE, Project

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

    def rows(self, sender):
        with closing(sqlite3.connect(self.database)) as store:
            query = "SELECT data FROM events WHERE sender_id = ? ORDER BY id"
            return [json.loads(data) for [data] in store.execute(query, [sender])]

    def quiz(self, key):
        """What the server knows, so that no test depends on what the weights ask."""
        slots = [row for row in self.rows(conversation_id(key)) if row["event"] == "slot"]
        return state_from((row["name"], row["value"]) for row in slots).quiz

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
    def __init__(self, served):
        self.served, self.key, self.view = served, "", None
        self.key = self.request("POST", "conversation").json()["key"]
        self.id = conversation_id(self.key)

    def request(self, method, path, headers=None, **options):
        headers = {"X-Quiz-Key": self.key} | (headers or {})
        url = f"{self.served.page}api/{path}"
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

    def say(self, *texts):
        for text in texts:
            response = self.request("POST", "reply", json=self.message(text))
            assert response.ok, response.text
        return self.view["quiz"]

    @property
    def answer(self):
        return self.served.answer(self.key)


def csv_rows(text):
    return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))
