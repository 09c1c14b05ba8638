import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

TEXTS = Path(__file__).parents[1] / "texts"

pytestmark = pytest.mark.usefixtures("asker")  # So that the model is converted already.


def quiz(*arguments, **environment):
    command = [Path(sys.executable).with_name("rasa-cqg"), "quiz", *arguments]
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
    assert "ctranslate2" in imported
    assert imported.isdisjoint({"rasa", "torch", "transformers", "spacy", "huggingface_hub"})


def test_a_missing_model_and_an_unknown_engine_get_one_line(tmp_path):
    (tmp_path / "t5").mkdir()
    [missing] = quiz(TEXTS / "expenses.txt", RASA_CQG_MODELS=str(tmp_path)).stderr.splitlines()
    assert "git restore models/t5" in missing
    [unknown] = quiz(TEXTS / "expenses.txt", "--engine", "gpt").stderr.splitlines()
    assert "Choose from: t5" in unknown
