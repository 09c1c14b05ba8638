"""`compare`, and scoring an engine as the bot serves it."""

import json

import pytest

from rasa_cqg.asking.engines import load_engine
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words
from training.compare import bleu_difference, comparison
from training.corpora.dialogues import Dialogue, Turn
from training.corpora.targets import scored_targets
from training.errors import TrainingError
from training.evaluate import evaluate_engine
from training.wording_scores import wording_scores

TEXT = "Ann has a red kite. Her brother Tom bought the kite in Paris. Yes, oh yes."
ASKED = {"Who has a red kite?": "Ann", "Where did Tom buy it?": "Paris", "What is said?": "oh yes"}


def dialogue(name):
    turns = [
        Turn(n, question, answer, Span(TEXT.index(answer), TEXT.index(answer) + len(answer)))
        for n, (question, answer) in enumerate(ASKED.items(), start=1)
    ]
    return Dialogue(name, Passage(TEXT), tuple(turns))


@pytest.fixture(autouse=True)
def _without_java(monkeypatch):
    monkeypatch.setenv("PATH", "")


def predictions(path, *rows):
    keys = ("id", "turn_id", "prediction")
    path.write_text("".join(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows))
    return path


def test_one_dialogue_leaves_no_noise_around_the_scorers_own_difference():
    targets = scored_targets([dialogue("a")])
    references, short = list(ASKED)[1:], ["Where did Tom buy?", "What is said?"]
    difference = wording_scores(short, references)["BLEU-4"] - 100
    assert bleu_difference(short, references, targets) == pytest.approx([difference] * 2, abs=0.01)


def test_a_gain_in_one_dialogue_and_a_loss_in_another_is_noise():
    right, wrong = list(ASKED)[1:], ["Why?", "Why?"]
    targets = scored_targets([dialogue("a"), dialogue("b")])
    assert bleu_difference(right + wrong, wrong + right, targets) == (-100, 100)


def test_files_are_compared_on_the_turns_that_they_share(tmp_path):
    first = predictions(tmp_path / "first", ("a", 2, "Where did Tom buy it?"), ("a", 3, "Why?"))
    second = predictions(tmp_path / "second", ("a", 2, "Who?"), ("b", 2, "Who?"))
    heading, _, *rows = comparison([first, second], [dialogue("a"), dialogue("b")])
    assert heading.startswith("| 1 targets | BLEU-1 |")
    assert [row.split(" | ")[1] for row in rows] == ["100.00", "6.77", "32.75", "16.67"]
    assert rows[1].endswith("| -100.00 to -100.00 |")


@pytest.mark.parametrize("line", ["{", "[]", '{"id": "a", "turn_id": 2, "chunk": 1}'])
def test_a_line_that_is_no_prediction_is_named(tmp_path, line):
    (tmp_path / "bad").write_text(f"\n{line}\n")
    with pytest.raises(TrainingError, match="bad, line 2: expected JSON"):
        list(comparison([tmp_path / "bad"], [dialogue("a")]))


@pytest.mark.parametrize("given", ["served", "served+predicted-pattern"])
def test_as_served_only_questions_that_pass_the_checks_are_scored(given):
    report = evaluate_engine(load_engine("t5"), [dialogue("a")], given)
    [row] = report.rows
    assert row["turn_id"] == 2
    assert content_words(row["prediction"]) & content_words("brother Tom bought kite Paris")
    assert report.scores["Share asked"] == 50
