import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rasa_cqg
from tests.pages import DOCS, snippets

ROOT = Path(__file__).parents[1]


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch, capsys):
    shutil.copy(ROOT / "tests/texts/photosynthesis.txt", tmp_path / "chapter.txt")
    (tmp_path / "library").mkdir()
    (tmp_path / "library/bees.jsonl").write_text(snippets("exports.md", "json")[0])
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in snippets("python.md", "python"):
        exec(example, names)

    passage, questions = names["passage"], names["questions"]
    assert 1 <= len(questions) <= 3
    assert names["verdict"] is rasa_cqg.Verdict.INCORRECT
    for question in questions:
        verdict = rasa_cqg.grade(passage, question, question.answer_text(passage))
        assert verdict is rasa_cqg.Verdict.CORRECT
    printed = capsys.readouterr().out
    assert questions[0].text in printed
    assert printed.endswith(snippets("python.md", "text")[0])


def test_a_string_is_read_as_a_file_is():
    file = ROOT / "tests/texts/expenses.txt"
    assert rasa_cqg.read_text(file.read_text()) == rasa_cqg.read_file(str(file))


def test_mistakes_are_named(tmp_path):
    with pytest.raises(rasa_cqg.TextError, match="cannot be opened"):
        rasa_cqg.read_file(tmp_path / "missing.pdf")
    with pytest.raises(rasa_cqg.TextError, match="not a folder"):
        rasa_cqg.Conversation(tmp_path / "missing")
    with pytest.raises(TypeError, match="read_text"):
        rasa_cqg.ask("Owls hunt mice.")


def test_every_public_name_exists_and_is_documented():
    page = (DOCS / "python.md").read_text()
    for name in rasa_cqg.__all__:
        assert getattr(rasa_cqg, name)
        assert f"`{name}" in page


def test_the_package_imports_nothing_until_used_and_the_api_needs_no_rasa():
    script = (
        "import sys, rasa_cqg\n"
        "assert not [name for name in sys.modules if name.startswith('rasa_cqg.')]\n"
        "rasa_cqg.Conversation\n"
        "assert not {'rasa', 'rasa_sdk', 'spacy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
