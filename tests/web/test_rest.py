"""Our REST channel answers as Rasa's does, and refuses what Rasa's would choke on."""

import json

import pytest
import requests

from rasa_cqg.passages.limits import MAX_WORDS
from tests.end_to_end.project import PATIENCE, TEXT, say


def post(url, **options):
    return requests.post(url, timeout=PATIENCE, **options)


def test_replies_have_rasas_shapes(served):
    message = {"sender": 7, "message": "hello"}
    replies = post(served.rest, json=message).json()
    assert [set(reply) for reply in replies] == [{"recipient_id", "text"}] * 2
    assert replies[0]["recipient_id"] == "7"
    streamed = post(served.rest, json=message, params={"stream": "true"})
    assert [json.loads(line) for line in streamed.text.splitlines()] == replies
    health = requests.get(served.rest.removesuffix("webhook"), timeout=PATIENCE)
    assert health.json() == {"status": "ok"}


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"message": 5}',
        '{"metadata": 1}',
        '{"turn": 1}',
        '{"turn": ""}',
        '{"after": "é"}',
    ],
)
def test_a_malformed_request_is_explained(served, body):
    response = post(served.rest, data=body.encode())
    assert response.status_code == 400
    assert "must" in response.json()[0]["text"]


def test_a_huge_message_is_refused_and_a_long_one_is_a_text(served):
    [refusal] = say(served.rest, "a " * (MAX_WORDS + 1), sender="wordy")
    assert "longer than the limit" in refusal
    padded = {"sender": "wordy", "message": "hi", "metadata": {"padding": "a" * 10**6}}
    assert "larger than the limit" in post(served.rest, json=padded).text
    assert served.rows("wordy") == []
    assert say(served.rest, "\n\n".join([TEXT] * 20), sender="wordy")[-1].startswith("Question 1: ")
