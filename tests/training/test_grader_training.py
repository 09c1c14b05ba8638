import numpy as np
import pytest

from rasa_cqg.grading.combiner import log_odds_right
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Turn
from training.errors import TrainingError
from training.grading.coqa_replies import second_answers
from training.grading.evaluate import KINDS
from training.grading.fitting import fit_combiner
from training.grading.replies import read_replies, split_by_question
from training.grading.sources import EXAMPLES


def test_the_combiner_learns_what_no_single_feature_shows():
    rows = np.random.default_rng(0).normal(size=(400, 3)).astype(np.float32)
    is_right = rows[:, 0] * rows[:, 1] > 0
    weights = fit_combiner(rows, is_right.astype(np.float32), np.ones(400, np.float32))
    assert np.mean((log_odds_right(rows, weights) > 0) == is_right) > 0.9


def test_no_scored_question_and_answer_is_trained_on():
    scored, trained = (
        {(reply.question, reply.references) for reply in read_replies(path)}
        for path in (KINDS, EXAMPLES)
    )
    assert scored
    assert scored.isdisjoint(trained)


def test_a_row_without_a_label_is_named(tmp_path):
    path = tmp_path / "replies.jsonl"
    path.write_text('\n{"question": "Who?", "references": ["Ann"], "answer": "Ann"}\n')
    with pytest.raises(TrainingError, match='line 2: "correct" is missing'):
        read_replies(path)


def dialogue(*turns):
    text = "Ann asked Bob to cook. He made a pot of soup."
    spans = [
        Span(text.index(rationale), text.index(rationale) + len(rationale))
        for *_, rationale in turns
    ]
    numbered = enumerate(zip(turns, spans, strict=True), start=1)
    return Dialogue(
        "", Passage(text), tuple(Turn(n, *turn[:2], span) for n, (turn, span) in numbered)
    )


def test_a_second_answer_is_to_the_same_question_and_not_its_reverse():
    first = dialogue(
        ("Who asked Bob to cook?", "Ann", "Ann asked Bob"), ("What did he make?", "soup", "soup")
    )
    second = dialogue(
        ("Who was asked to cook?", "Bob", "Ann asked Bob"),
        ("What did Bob make?", "a pot of soup", "a pot of soup"),
    )
    pairs = {(*reply.references, reply.text) for reply in second_answers([first, second])}
    assert pairs == {("soup", "a pot of soup"), ("a pot of soup", "soup")}


def test_the_adapter_and_the_combiner_share_no_question():
    replies = read_replies(EXAMPLES)
    one, other = split_by_question(replies, 0.35)
    assert len(one) > len(other) > 0
    assert len(one) + len(other) == len(replies)
    assert {reply.question for reply in one}.isdisjoint(reply.question for reply in other)
