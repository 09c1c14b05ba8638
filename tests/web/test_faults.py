"""Repeats, floods and failures, against one real server."""

import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from rasa_cqg.passages.limits import MAX_MARKUP_BYTES
from tests.end_to_end.project import PATIENCE, say
from tests.released.opening import open_and_continue
from tests.web.served import RestLearner, riddles, suspended, texts, wait_for_a_call


@pytest.fixture
def client(served):
    client = RestLearner(served)
    assert client.say(riddles(4))[-1] == "Question 1: What is riddle 0?"
    return client


def test_conversations_of_the_first_release_open_whole_and_continue(served):
    open_and_continue(served)


def test_a_turn_sent_again_gets_the_same_replies_and_changes_nothing(served, client):
    sent = []
    # The last of them begins a new session.
    for text in ("kumquat0", "show the text", "zebras", "/restart"):
        message = client.message(text)
        sent.append((message, client.send(message).json()))
    assert sent[0][1][0] == {"recipient_id": client.id, "text": "Right! The answer is: kumquat0"}
    before = served.rows(client.id)
    for message, replies in sent:
        again = client.send(message)
        assert (again.json(), again.headers["X-Turn"]) == (replies, message["turn"])
    assert client.send(sent[0][0] | {"message": "other words"}).status_code == 400
    assert served.rows(client.id) == before
    assert "No question is open." in client.say("repeat")


def test_a_second_tab_is_told_where_the_quiz_is_and_is_not_graded(client):
    stale = client.message("kumquat0")
    client.say("kumquat0")
    latest, refused = client.turn, client.send(stale)
    assert (refused.status_code, refused.headers["X-Turn"]) == (409, latest)
    assert "not counted" in texts(refused)[0]
    assert texts(refused)[-1] == "Question 2: What is riddle 1?"
    assert client.quiz.open.attempts == ()


def test_a_flood_of_one_reply_without_ids_counts_once_and_the_overflow_hears_busy(served, client):
    message = {"sender": client.id, "message": "kumquat0"}
    with ThreadPoolExecutor(12) as pool, suspended(served.actions):
        sent = [pool.submit(client.send, message) for _ in range(12)]
        finished = as_completed(sent, PATIENCE)
        for _ in range(4):
            assert "I am busy" in texts(next(finished).result())[0]
        wait_for_a_call(served.actions)
    assert sorted(each.result().status_code for each in sent) == [200, *[409] * 7, *[503] * 4]
    assert (len(client.quiz.closed), client.quiz.open.attempts) == (1, ())


def test_huge_messages_are_refused_unread_and_stalled_ones_keep_nobody_out(served, client):
    url = urlsplit(served.rest)

    def announce(size):
        link = stack.enter_context(socket.create_connection((url.hostname, url.port), PATIENCE))
        link.sendall(f"POST {url.path} HTTP/1.1\r\nContent-Length: {size}\r\n\r\n".encode())
        return link

    with ExitStack() as stack:
        assert announce(MAX_MARKUP_BYTES + 1).recv(12) == b"HTTP/1.1 413"
        # Together they fill the memory that is set aside for messages.
        for _ in range(8):
            announce(MAX_MARKUP_BYTES).sendall(bytes(MAX_MARKUP_BYTES - 1))
        assert client.say("kumquat0")[0].startswith("Right!")


def test_a_message_that_starts_with_a_slash_is_not_logged(served):
    for message in (
        "/wombats dig",
        "/ wombats",
        "/greet wombats",
        '/greet{"wombats": 1}',
        "/{wombats",
    ):
        assert say(served.rest, message, sender="slasher")
    assert "wombats" not in served.log()
