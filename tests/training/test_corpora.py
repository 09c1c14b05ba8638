import gzip
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.corpora import files
from training.corpora.dialogues import Dialogue, Turn, split_by_story
from training.corpora.files import read_corpus
from training.corpora.licences import LICENCES
from training.corpora.targets import best_span, scored_targets
from training.corpora.trec import read_trec
from training.errors import TrainingError

STORY = "Zoë has a red kite. She flies it on Sundays."
TURNS = (
    Turn(1, "What has Zoë?", "a red kite", Span(8, 18)),
    Turn(2, "Who made it?", "unknown", None),
    Turn(3, "When is it flown?", "on Sundays", Span(33, 43)),
)


def coqa(story=STORY):
    spans = [turn.rationale or (-1, -1) for turn in TURNS]
    record = {
        "id": "kite",
        "source": "mctest",
        "story": story,
        "questions": [{"input_text": turn.question, "turn_id": turn.turn_id} for turn in TURNS],
        "answers": [
            {"input_text": turn.answer, "span_start": start, "span_end": end}
            for turn, (start, end) in zip(TURNS, spans, strict=True)
        ],
    }
    return {"data": [record]}


def quac():
    answers = [("a red kite", 8), ("CANNOTANSWER", len(STORY) + 1), ("on Sundays", 33)]
    questions = [
        {"question": turn.question, "orig_answer": {"text": text, "answer_start": start}}
        for turn, (text, start) in zip(TURNS, answers, strict=True)
    ]
    paragraph = {"id": "kite", "context": f"{STORY} CANNOTANSWER", "qas": questions}
    return {"data": [{"title": "Zoë", "section_title": "Kites", "paragraphs": [paragraph]}]}


def as_bytes(document, encoding="utf-8"):
    return json.dumps(document, ensure_ascii=False).encode(encoding)


@pytest.fixture
def write(tmp_path):
    def write(content, name="corpus.json"):
        (tmp_path / name).write_bytes(content)
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize(("layout", "source"), [(coqa, "mctest"), (quac, "quac")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "pack"), [("a.json", bytes), ("a.json.gz", gzip.compress)])
def test_both_layouts_give_the_same_dialogue(write, layout, source, encoding, name, pack):
    [dialogue] = read_corpus(write(pack(as_bytes(layout(), encoding)), name))
    assert dialogue == Dialogue("kite", Passage(STORY), TURNS, source)
    assert source in LICENCES


def test_a_quac_answer_is_its_own_rationale(write):
    [target] = scored_targets(read_corpus(write(as_bytes(quac()))))
    assert (target.turn.turn_id, target.answer, target.answer_f1) == (3, target.rationale, 1)


_ANSWER = ("paragraphs", 0, "qas", 2, "orig_answer")


@pytest.mark.parametrize(
    ("layout", "keys", "value", "message"),
    [
        (coqa, ("story",), None, 'dialogue kite: "story" is missing'),
        (coqa, ("id",), None, 'dialogue 1: "id" is missing'),
        (coqa, ("answers",), [], "dialogue kite: it has 3 questions but 0 answers"),
        (coqa, ("answers", 2, "span_end"), 99, "dialogue kite: turn 3: the span 33-99 is outside"),
        (coqa, ("questions", 1, "input_text"), 7, 'turn 2: "input_text" should be str, not int'),
        (quac, ("paragraphs",), None, 'article 1: "paragraphs" is missing'),
        (quac, ("paragraphs", 0, "id"), None, 'dialogue in article 1: "id" is missing'),
        (quac, _ANSWER, None, 'dialogue kite: turn 3: "orig_answer" is missing'),
        (quac, (*_ANSWER, "answer_start"), 30, "dialogue kite: turn 3: the answer is not in"),
        (quac, (*_ANSWER, "answer_start"), -10, "dialogue kite: turn 3: the span -10-0 is outside"),
    ],
)
def test_a_bad_record_is_named(write, layout, keys, value, message):
    document = layout()
    record = document["data"][0]
    for key in keys[:-1]:
        record = record[key]
    if value is None:
        del record[keys[-1]]
    else:
        record[keys[-1]] = value
    with pytest.raises(TrainingError, match=re.escape(message)):
        read_corpus(write(as_bytes(document)))


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"", "a.json", "cannot be read as JSON"),
        (gzip.compress(b'{"data": []}')[:-9], "a.json.gz", "cannot be read as JSON"),
        (b"[]", "a.json", '"data" is missing'),
        (b'{"data": [3]}', "a.json", 'dialogue 1: "story" is missing'),
    ],
)
def test_a_bad_file_is_named(write, content, name, message):
    with pytest.raises(TrainingError, match=f"{name}.*{message}"):
        read_corpus(write(content, name))


def test_a_missing_file_lists_the_downloads(tmp_path):
    with pytest.raises(TrainingError, match=r"no file .*coqa-train.*quac-train"):
        read_corpus(str(tmp_path / "absent.json"))


def dialogues_of(texts):
    return [Dialogue(str(number), Passage(text), ()) for number, text in enumerate(texts)]


def test_copies_of_a_story_stay_on_one_side_of_the_split():
    texts = [f"Story {number}." for number in range(400)]
    copies = [f" {text.upper()}\n" for text in texts]
    training, held_out = split_by_story(dialogues_of(texts + copies))
    numbers = [{int(dialogue.id) % 400 for dialogue in part} for part in (training, held_out)]
    assert numbers[0].isdisjoint(numbers[1])
    assert len(training) + len(held_out) == 800
    assert 4 <= len(numbers[1]) <= 24


def test_the_split_needs_two_stories():
    assert list(map(len, split_by_story(dialogues_of(["One.", "Two."])))) == [1, 1]
    with pytest.raises(TrainingError, match="two different stories"):
        split_by_story(dialogues_of(["One.", "one. "]))


@pytest.mark.parametrize(
    ("answer", "found", "f1"),
    [
        ("Red kite", "red kite", 1),
        ("a kite", "a red kite", 0.8),
        ("$3.50", "$3.50", 1),
        ("nothing", "a red kite for $3.50", 0),
    ],
)
def test_best_span(answer, found, f1):
    text = "Kite: a red kite for $3.50 today"
    span, score = best_span(text, Span(6, 26), answer)
    assert (span.of(text), score) == (found, pytest.approx(f1))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig"])
def test_trec_lines(write, encoding):
    lines = "HUM:ind Who is Zoë ?\r\n\r\nNUM:date When ?\r\n"
    questions, classes = read_trec(write(lines.encode(encoding)))
    assert (questions[0][:9], questions[1], classes) == ("Who is Zo", "When ?", ["human", "number"])
    with pytest.raises(TrainingError, match="line 4: expected a class"):
        read_trec(write(f"{lines}Why ?".encode(encoding)))


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Stands in for the official addresses. Serves `bodies`, and notes each request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.lstrip("/")
            server.requests.append(name)
            if name not in server.bodies:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", len(server.bodies[name]) + server.bytes_lost)
            self.end_headers()
            self.wfile.write(server.bodies[name])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.requests, server.bytes_lost = {}, [], 0
        address = f"http://127.0.0.1:{server.server_port}"
        official = {name: f"{address}/{name}" for name in files.OFFICIAL_FILES}
        monkeypatch.setattr(files, "OFFICIAL_FILES", official)
        monkeypatch.setattr(files, "DOWNLOADS", tmp_path / "downloads")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_an_official_file_is_downloaded_once(server):
    server.bodies["quac-train"] = as_bytes(quac())
    assert read_corpus("quac-train")[0].turns == read_corpus("quac-train")[0].turns == TURNS
    assert server.requests == ["quac-train"]


def test_a_failed_download_is_not_kept(server):
    with pytest.raises(TrainingError, match=r"Could not download .*404.* copy it to .*quac-dev"):
        read_corpus("quac-dev")
    server.bodies["quac-dev"], server.bytes_lost = as_bytes(quac()), 10
    with pytest.raises(TrainingError, match="closed early"):
        read_corpus("quac-dev")
    server.bytes_lost = 0
    assert read_corpus("quac-dev")[0].turns == TURNS


def test_official_coqa_train_loses_the_stories_of_dev(server):
    other = f"{STORY} The end."
    server.bodies["coqa-train"] = as_bytes({"data": coqa()["data"] + coqa(other)["data"]})
    server.bodies["coqa-dev"] = as_bytes(coqa())
    assert [dialogue.passage.text for dialogue in read_corpus("coqa-train")] == [other]
