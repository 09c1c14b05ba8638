"""The page's requests, against real servers."""

import json
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import BytesIO
from urllib.parse import urlsplit

import docx
import pytest
import requests

from rasa_cqg.bot.web.keys import new_key
from tests.end_to_end.project import PATIENCE, ROOT, TEXT, say, wait_until
from tests.web.served import MAX_UPLOAD_MB, Learner, csv_rows, riddles, suspended

SKIP = "Skip this question"


def get(url):
    return requests.get(url, timeout=PATIENCE)


def test_the_printed_address_leads_to_a_page_that_may_load_only_its_own_files(served):
    for address in (served.address, served.page.rstrip("/")):
        page = get(address)
        assert page.url == served.page
    assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
    assert get(f"{served.page}static/main.js").headers["Content-Type"].startswith("text/javascript")
    assert get(f"{served.page}static/..%2Fkeys.py").status_code == 404


def test_a_paste_is_stored_once_and_deleting_leaves_no_trace_in_the_file(served, learner):
    owner = Learner(served)
    assert owner.start(f"{TEXT}\n\nThe quokkaberry grows on cliffs.", learner="Zebulon Pike").ok
    assert json.dumps(served.rows(owner.id)).count("quokkaberry grows") == 1
    owner.say("xylophones")
    learner.say("Give me a hint")

    assert owner.request("DELETE", "conversation").ok
    stored = b"".join(path.read_bytes() for path in served.project.path.glob("conversations.db*"))
    for trace in ("quokkaberry", "Zebulon", "xylophones", owner.id):
        assert trace.encode() not in stored
    assert owner.request("POST", "reply", json=owner.message("again")).status_code == 404
    assert served.rows(owner.id) == []
    assert learner.say(learner.answer)["score"] == {"right": 1, "asked": 1}


def test_a_word_file_is_read(served):
    document, content = docx.Document(), BytesIO()
    document.add_paragraph(TEXT.split("\n\n")[0])
    document.save(content)
    learner = Learner(served)
    assert learner.start(content.getvalue(), file="Café rules.docx").ok
    assert learner.view["quiz"]["title"] == "Café rules.docx"
    assert learner.request("GET", "text").json()["text"] == TEXT.split("\n\n")[0]


@pytest.mark.parametrize(
    ("content", "choice", "status", "cause"),
    [
        ("", {}, 422, "empty"),
        ("Go away", {}, 422, "nothing to ask"),
        (b"%PDF-1.7 and no more", {"file": "a.pdf"}, 422, "damaged"),
        (b"x" * (MAX_UPLOAD_MB * 10**6 + 1), {"file": "a.txt"}, 413, f"{MAX_UPLOAD_MB} MB"),
        ("", {"library": "../../domain.yml"}, 422, "no text of that name"),
        ("", {"file": str(ROOT / "tests/texts/expenses.txt")}, 422, "empty"),
        (TEXT, {"length": 0}, 400, "from 1 to"),
        (TEXT, {"learner": ["Ada"]}, 400, "must be text"),
    ],
    ids=range(8),
)
def test_a_refused_start_names_its_cause_and_stores_nothing(served, content, choice, status, cause):
    learner = Learner(served)
    before = served.rows(learner.id)
    response = learner.start(content, **choice)
    assert (response.status_code, cause in response.json()["error"]) == (status, True)
    assert served.rows(learner.id) == before


def test_only_the_key_opens_a_conversation(served, learner):
    before = served.rows(learner.id)
    for key in ("", new_key(), learner.id, learner.id.rpartition("-")[2]):
        assert learner.request("GET", "conversation", {"X-Quiz-Key": key}).status_code == 404
    for sender in (learner.id, learner.id.upper()):
        message = {"sender": sender, "message": "skip"}
        assert requests.post(served.rest, json=message, timeout=PATIENCE).status_code == 403
    assert served.rows(learner.id) == before
    assert learner.key.encode() not in served.database.read_bytes()
    assert "No question is open." in say(served.rest, "repeat", sender=learner.key)


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_another_site_cannot_post_even_with_the_key(served, learner, headers):
    assert learner.request("POST", "reply", headers, json=learner.message(SKIP)).status_code == 403
    assert learner.request("POST", "conversation", headers).status_code == 403
    assert served.quiz(learner.key).closed == ()


def test_a_reply_counts_once_however_it_is_repeated(served, learner):
    first, other_tab = learner.message(SKIP), learner.message(SKIP)
    with ThreadPoolExecutor() as pool:
        copies = list(pool.map(lambda m: learner.request("POST", "reply", json=m), [first] * 3))
    assert [copy.json() for copy in copies] == [learner.view] * 3
    assert learner.request("POST", "reply", json=other_tab).status_code == 409
    assert len(served.quiz(learner.key).closed) == 1


def test_a_turn_outlives_its_connection(served, learner):
    url, body = urlsplit(served.page), json.dumps(learner.message(SKIP))
    head = f"Host: {url.netloc}\r\nX-Quiz-Key: {learner.key}\r\nContent-Length: {len(body)}"
    with suspended(served.actions):
        with socket.create_connection((url.hostname, url.port)) as connection:
            connection.sendall(
                f"POST {url.path}api/reply HTTP/1.1\r\n{head}\r\n\r\n{body}".encode()
            )
            assert get(served.page).ok
            time.sleep(0.5)
        assert get(served.page).ok
    assert len(wait_until(lambda: served.quiz(learner.key).closed)) == 1


def test_a_review_withholds_the_answer_that_was_shown_before(served, learner):
    answer, evidence = learner.answer, list(served.quiz(learner.key).open.question.evidence)
    summary = learner.say(SKIP, "Finish the quiz")
    assert (summary["closed"][0]["answer"], summary["closed"][0]["evidence"]) == (answer, evidence)
    assert csv_rows(learner.request("GET", "results").text)[0]["answer"] == answer

    review = learner.say("Review what I missed")
    assert review["phase"] == "review"
    assert [review["closed"][0][part] for part in ("answer", "answer_span", "evidence")] == [
        None
    ] * 3
    assert {line["kind"] for line in review["lines"]} == {
        "learner",
        "review_begins",
        "review_question",
    }
    [row] = csv_rows(learner.request("GET", "results").text)
    assert (row["outcome"], row["answer"], row["evidence"]) == ("skipped", "", "")


def test_a_prepared_quiz_is_asked_in_full_and_keeps_its_answers(served):
    (served.project.path / "bot_project/passages/riddles.jsonl").write_text(riddles(12))
    learner = Learner(served)
    assert "riddles" in learner.request("GET", "choices").json()["library"]
    assert learner.start(library="riddles").json()["quiz"]["length"] == 12
    for path in ("conversation", "text", "results"):
        assert "kumquat" not in learner.request("GET", path).text

    for number in range(12):
        quiz = learner.say(f"kumquat{number}")
        assert f"kumquat{number + 1}" not in json.dumps(quiz)
    assert (quiz["phase"], quiz["score"]) == ("summary", {"right": 12, "asked": 12})
    assert {(item["answer_span"], item["evidence"]) for item in quiz["closed"]} == {(None, None)}
    assert "More questions" not in [button["label"] for button in quiz["buttons"]]


def test_a_typed_intent_does_not_leave_the_quiz(learner):
    quiz = learner.say("/restart")
    assert [line["kind"] for line in quiz["lines"]][-2] == "unknown_command"
    assert quiz["phase"] == "asking"


@contextmanager
def broken_store(served, breaking, mending):
    with closing(sqlite3.connect(served.database, isolation_level=None)) as store:
        store.execute(breaking)
        try:
            yield
        finally:
            store.execute(mending)


@pytest.mark.parametrize(
    "fault",
    [
        ("ALTER TABLE events RENAME TO away", "ALTER TABLE away RENAME TO events"),
        (
            "CREATE TRIGGER jam BEFORE INSERT ON events "
            "BEGIN SELECT RAISE(ABORT, 'disk full'); END",
            "DROP TRIGGER jam",
        ),
    ],
    ids=["reading", "writing"],
)
def test_a_failing_store_is_admitted_and_loses_nothing(served, learner, fault):
    before = served.rows(learner.id)
    with broken_store(served, *fault):
        on_the_page = learner.request("POST", "reply", json=learner.message("marmosets"))
        over_rest = requests.post(served.rest, json={"message": "marmosets"}, timeout=PATIENCE)
        assert served.readiness() == {"store"}
    assert served.readiness() == set()
    assert (on_the_page.status_code, over_rest.status_code) == (503, 503)
    assert "did not count" in over_rest.json()[0]["text"]
    assert served.rows(learner.id) == before
    assert learner.say(learner.answer)["score"] == {"right": 1, "asked": 1}
    assert "A request failed" in served.log()
    assert not any(secret in served.log() for secret in ("marmosets", "Panama", learner.key))
