import numpy as np
import pytest

from rasa_cqg.grading.combiner import log_odds_right
from training.errors import TrainingError
from training.grading.evaluate import KINDS
from training.grading.fitting import fit_combiner
from training.grading.replies import read_replies
from training.grading.train import EXAMPLES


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
