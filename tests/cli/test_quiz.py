import json
import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from rasa_cqg.asking.cores import QUESTIONS_AT_ONCE
from rasa_cqg.asking.questions import Plan
from rasa_cqg.cli.quiz_maker import QuizMaker

TEXTS = Path(__file__).parents[1] / "texts"
PROGRAM = Path(sys.executable).with_name("rasa-cqg")

pytestmark = pytest.mark.usefixtures("asker")  # So that the model is converted already.


def quiz(*arguments, **environment):
    command = [PROGRAM, "quiz", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_jsonl_has_a_line_a_file_and_a_bad_file_loses_no_other(tmp_path):
    (tmp_path / "empty.txt").write_text(" \n")
    (tmp_path / "title.txt").write_text("Chapter One")
    good = [TEXTS / "expenses.txt", TEXTS / "photosynthesis.txt"]
    bad = [tmp_path / name for name in ("empty.txt", "title.txt", "missing.txt")]
    result = quiz(good[0], *bad, good[1], "-n", "3", "--format", "jsonl")

    assert result.returncode == 1
    assert result.stderr.splitlines() == [
        f"{bad[0]}: The text is empty.",
        f"{bad[1]}: There is nothing to ask: it needs full sentences in English.",
        f"{bad[2]}: The file cannot be opened: No such file or directory.",
    ]
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row["source"] for row in rows] == list(map(str, good))
    for row in rows:
        assert len(row["questions"]) == 3
        for question in row["questions"]:
            assert set(question) == {"question", "answer", "evidence"}
            evidence = row["passage"][question["evidence"]["start"] : question["evidence"]["end"]]
            assert question["answer"] in evidence


def test_it_needs_no_network_no_rasa_and_no_torch():
    result = quiz(TEXTS / "expenses.txt", "-n", "50", PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "\n1. " in result.stdout
    assert "of 50 questions" in result.stderr
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert imported.isdisjoint({"rasa", "torch", "transformers", "spacy", "huggingface_hub"})


def test_a_missing_model_and_an_unknown_engine_get_one_line(tmp_path):
    (tmp_path / "t5").mkdir()
    [missing] = quiz(TEXTS / "expenses.txt", RASA_CQG_MODELS=str(tmp_path)).stderr.splitlines()
    assert "git restore models/t5" in missing
    [unknown] = quiz(TEXTS / "expenses.txt", "--engine", "gpt").stderr.splitlines()
    assert "Choose from: t5" in unknown


def test_the_suffix_of_the_output_chooses_the_format(tmp_path):
    result = quiz(TEXTS / "expenses.txt", "-n", "2", "--seed", "1", "-o", tmp_path / "quiz.gift")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert (tmp_path / "quiz.gift").read_text().count("::[plain]") == 2


def test_a_bad_output_is_refused_before_any_model_is_loaded(tmp_path):
    (text := tmp_path / "text.txt").write_text("The museum opened in 1905.")
    for output, cause in [(text, "one of the texts"), (tmp_path / "no/quiz.md", "No such file")]:
        result = quiz(text, "-o", output, "--engine", "none")
        assert result.returncode == 1
        assert cause in result.stderr
    assert text.read_text() == "The museum opened in 1905."


def test_a_failed_run_loses_neither_the_old_export_nor_the_good_files(tmp_path):
    (output := tmp_path / "quiz.csv").write_text("old")
    assert quiz(tmp_path / "missing.txt", "-o", output).returncode == 1
    result = quiz(TEXTS / "expenses.txt", tmp_path / "missing.txt", "-n", "1", "-o", output)
    assert result.returncode == 1
    assert output.read_text() == "old"
    assert "quiz-partial-1.csv" in result.stderr
    assert len((tmp_path / "quiz-partial-1.csv").read_text().splitlines()) == 2


def test_a_terminal_gets_a_progress_bar_and_never_a_binary_deck():
    def on_terminal(*arguments):
        return pexpect.spawn(str(PROGRAM), ["quiz", *arguments], encoding="utf-8").read()

    assert "0/2" in on_terminal("missing.txt", "missing.pdf")
    assert "Add -o quiz.apkg" in on_terminal("missing.txt", "--format", "anki")


def test_closing_leaves_the_files_that_were_not_begun():
    file = TEXTS / "expenses.txt"
    maker = QuizMaker(Plan(50), "t5")
    first, *_, last = [maker.begin(file) for _ in range(QUESTIONS_AT_ONCE + 2)]
    maker.close()
    assert last.cancelled()
    assert first.done()
