from collections import Counter
from pathlib import Path

import pytest

import training
from rasa_cqg.asking.focus_settings import PatternSettings
from rasa_cqg.asking.pattern_predictor import uncapped
from training.errors import TrainingError
from training.pattern.question_words import commonest_openings
from training.pattern.sets import PatternSet
from training.pattern.task import PatternTask, capped
from training.run_file import read_run_file


def test_openings_are_counted_at_every_length():
    questions = ["How many cats?", "how many dogs", "How?", "Who?", "Other ones?", "Other?"]
    assert commonest_openings(questions, count=2, longest=3) == ["how", "how many"]
    assert PatternSet.learn("words-10", questions).classes == ("how", "who", "other")


def test_the_longest_opening_is_the_label():
    patterns = PatternSet("words-200", ["how", "how many", "other"])
    questions = ["How many cats?", "How big?", "However?", ""]
    assert patterns.label(questions) == ["how many", "how", "other", "other"]


@pytest.mark.parametrize(
    ("question", "concept"),
    [
        ("Didn’t she go?", "verification"),
        ("And why?", "causal"),
        ("What happened after lunch?", "causal"),
        ("What was the purpose of it?", "causal"),
        ("How did he get in?", "instrumental"),
        ("Do you think so?", "judgemental"),
        ("For how long?", "quantification"),
        ("To whom?", "specific completion"),
        ("Where is it?", "specific completion"),
        ("What did the young man eat?", "general completion"),
        ("Island or town?", "general completion"),
    ],
)
def test_concept_templates(question, concept):
    assert PatternSet.learn("concept", []).label([question]) == [concept]


def test_answer_classes_are_learnt_from_the_given_file(tmp_path):
    trec = tmp_path / "questions.label"
    trec.write_text("HUM:ind Who wrote it ?\nHUM:ind Who is he ?\nLOC:city Where is it ?\n")
    patterns = PatternSet.learn("answer-class", [], str(trec))
    assert patterns.label(["Who's there?", "where to?"]) == ["human", "location"]
    assert patterns.label([]) == []


def test_a_wrong_set_names_the_choices():
    with pytest.raises(TrainingError, match="Choose from words-200, words-10, answer-class"):
        PatternSet.learn("words", [])
    with pytest.raises(TrainingError, match="must include: other"):
        PatternSet("words-10", ["who"])


def test_a_cap_draws_from_all_over_the_data():
    labels = ["common"] * 50 + ["rare"] * 2
    kept = capped(labels, 5)
    assert Counter(labels[index] for index in kept) == {"common": 5, "rare": 2}
    assert kept == capped(labels, 5)
    assert kept[:5] != list(range(5))
    assert capped(labels, None) == list(range(52))


def test_predictions_undo_the_cap():
    settings = PatternSettings(pattern_set="words-10", classes={"why": 5, "what": 30}, class_cap=10)
    chances = uncapped([0.5, 0.5], settings)
    assert list(chances.items()) == [("what", 0.75), ("why", 0.25)]


def test_the_run_files_have_the_papers_classes_and_caps_and_equal_budgets():
    paths = (Path(training.__file__).parent / "runs").glob("pattern*.yml")
    runs = [read_run_file(path, PatternSettings) for path in paths]
    found = {
        model.pattern_set: (len(PatternTask(model).patterns.classes), model.class_cap)
        for _, model in runs
    }
    assert found == {
        "words-200": (201, 30),
        "words-10": (11, 5000),
        "answer-class": (6, 5000),
        "concept": (7, None),
    }
    assert len({schedule.budget_minutes for schedule, _ in runs}) == 1
