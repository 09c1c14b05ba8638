from pathlib import Path

import pytest

import training
from training.entailment import AdapterSettings
from training.errors import TrainingError
from training.loop import learning_rate_at
from training.run_file import Schedule, read_run_file
from training.t5.settings import T5Settings
from training.tasks import TASKS, task_class
from training.wording_scores import wording_scores

RUN = "schedule: {budget_minutes: 5, batch_size: 2, learning_rate: 1e-3}\nmodel: {base_model: m}\n"


@pytest.mark.parametrize("path", sorted(Path(training.__file__).parent.glob("runs/*.yml")), ids=str)
def test_every_shipped_run_file_loads(path):
    settings = {name: task_class(name).Settings for name in TASKS} | {"grader": AdapterSettings}
    name = max((name for name in settings if path.stem.startswith(name)), key=len)
    schedule, _ = read_run_file(path, settings[name])
    assert schedule.budget_minutes > 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("base_model", "base", "unknown setting base. Choose from base_model"),
        ("batch_size: 2, ", "", "batch_size is missing"),
        ("1e-3", "fast", "learning_rate should be a number"),
        ("minutes: 5", "minutes: 0", "budget_minutes must be above 0"),
        ("model: {", "network: {", "two sections"),
        ("}\nmodel", "\nmodel", "cannot be read"),
    ],
)
def test_a_mistake_in_a_run_file_is_named(tmp_path, old, new, message):
    (tmp_path / "run.yml").write_text(RUN.replace(old, new))
    with pytest.raises(TrainingError, match=message):
        read_run_file(tmp_path / "run.yml", T5Settings)


def test_the_learning_rate_rises_and_then_ends_with_the_budget():
    schedule = Schedule(budget_minutes=10, batch_size=1, learning_rate=2, warmup_share=0.1)
    rates = [learning_rate_at(schedule, seconds) for seconds in (30, 300, 600, 700)]
    assert rates == pytest.approx([1, 1, 0, 0])


def test_wording_scores_ignore_case_and_count_the_question_mark(monkeypatch):
    monkeypatch.setenv("PATH", "")  # Without Java, and so without METEOR's slow start.
    scores = wording_scores(["WHO ran off?", "What fell?"], ["who ran away?", "Who fell?"])
    assert scores["BLEU-1"] == round(100 * 5 / 7, 2)
    assert scores["ROUGE-L"] == round(100 * (3 / 4 + 2 / 3) / 2, 2)
    assert scores["Question-word accuracy"] == 50
