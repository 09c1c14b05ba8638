"""The package as a user gets it: in a new environment, outside the checkout, without our pins."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
import yaml

from tests.end_to_end.project import ROOT, TEXT, Project, say, type_into
from tests.pages import snippets

pytestmark = pytest.mark.slow

UV = shutil.which("uv", path=f"{ROOT / '.tools/bin'}{os.pathsep}{os.environ['PATH']}") or "uv"
PACKAGE = "lib/python3.10/site-packages/rasa_cqg"
PREPARED = snippets("exports.md", "json")[0]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(requirement, folder):
    run(UV, "venv", "--python", sys.executable, folder, cwd=folder)
    run(UV, "pip", "install", "--python", folder, requirement, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree, so that what is not committed yet is tested too."""
    folder = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-m.", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built from the source archive, so that a file left out of either is missed."""
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--python", sys.executable, "--out-dir", folder, cwd=clone)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("installed"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The cache starts empty, so the first command converts the models with what was installed."""
    ours = ("PYTHONPATH", "RASA_CQG_", "VIRTUAL_ENV")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "RASA_CQG_CACHE": str(tmp_path_factory.mktemp("cache"))
    }


@pytest.fixture
def user_in(installed, environment, tmp_path):
    """Gives a folder in which the installed commands are run."""
    projects = []

    def project_in(folder, programs=installed / "bin"):
        folder.mkdir(exist_ok=True)
        own_data = {"XDG_DATA_HOME": str(tmp_path / "data")}
        projects.append(Project(folder, programs, environment | own_data))
        return projects[-1]

    yield project_in
    for project in projects:
        project.kill_all()


def names_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if "pycache" not in str(path)}


def test_a_wheel_and_a_git_url_give_the_same_quiz_from_any_folder(
    installed, clone, user_in, tmp_path, tmp_path_factory
):
    from_git = install(f"git+{clone.as_uri()}", tmp_path_factory.mktemp("from-git"))
    assert names_in(from_git / PACKAGE) == names_in(installed / PACKAGE)
    assert not (installed / PACKAGE).with_name("spacy").exists()
    quizzes = []
    for programs in (installed / "bin", from_git / "bin"):
        desk = user_in(tmp_path / "desk", programs)
        (desk.path / "notes.txt").write_text(TEXT)
        printed = desk.run("rasa-cqg", "quiz", "notes.txt", "-n", "2", "--format", "jsonl").stdout
        quizzes.append(json.loads(printed))
        assert names_in(desk.path) == {Path("notes.txt")}
    assert len(quizzes[0]["questions"]) == 2
    assert quizzes[0] == quizzes[1]


def test_chat_and_serve_work_from_any_folder_and_an_upgrade_loses_no_conversation(
    user_in, tmp_path
):
    desk = user_in(tmp_path / "desk")
    (desk.path / "notes.md").write_text(f"# Notes\n\n{TEXT}")
    chat = desk.terminal("rasa-cqg", "chat", "notes.md")
    chat.expect_exact("Question 1: ")
    type_into(chat, "skip")
    chat.expect_exact("Question 2: ")
    type_into(chat, "/stop")
    chat.expect(pexpect.EOF)

    bot = tmp_path / "data/rasa-cqg/bot"
    (bot / ".template").write_text("an earlier release's")
    (bot / "domain.yml").write_text("an earlier release's")
    chat = desk.terminal("rasa-cqg", "chat", "notes.md")
    chat.expect_exact("at question 2, with 0 out of 1 right")
    chat.expect_exact("Resume it?")
    chat.send("\r")
    chat.expect_exact("Question 2: ")
    type_into(chat, "/stop")
    chat.expect(pexpect.EOF)

    (bot / "bot_project/passages/drones.jsonl").write_text(PREPARED)
    server = desk.terminal("rasa-cqg", "serve", "--port", "0")
    server.expect(r"REST: (\S+)\s")
    assert say(server.match[1], "quiz me on drones")[-1].endswith("does a hive hold?")
    server.sendintr()
    server.expect(pexpect.EOF)
    assert names_in(desk.path) == {Path("notes.md")}


def test_the_plain_rasa_commands_work_after_init_and_ask_a_prepared_quiz(user_in, tmp_path):
    user_in(tmp_path / "desk").run("rasa-cqg", "init", "class")
    bot = user_in(tmp_path / "desk/class")
    quiz = bot.path / "bot_project/passages/drones.jsonl"
    quiz.write_text(PREPARED)
    bot.run("rasa", "train")
    bot.start_actions()
    url = bot.start_rasa()

    assert "1. drones\n  2. honeybees" in say(url, "hello")[-1]
    assert say(url, "1")[-1] == "Question 1: How many queens does a hive hold?"
    quiz.unlink()
    assert say(url, "one")[-1] == "Question 2: Can drones sting?"
    assert "Your score: 2 out of 2." in say(url, "no")
    assert say(url, "honeybees")[-1].startswith("Question 1: ")


def follow(page, folder):
    """Adds each example to the file that its first line names."""
    for snippet in snippets(page, "yaml", "python"):
        file = folder / re.match(r"# (\S+)\n", snippet)[1]
        before = file.read_text() if file.exists() else ""
        if file.suffix == ".py":
            file.write_text(before + snippet)
            continue
        settings = yaml.safe_load(before) or {}
        for key, added in yaml.safe_load(snippet).items():
            is_list = isinstance(added, list)
            settings[key] = (
                settings.get(key, []) + added if is_list else settings.get(key, {}) | added
            )
        file.write_text(yaml.safe_dump(settings, sort_keys=False))


def test_a_bot_with_its_own_rules_and_a_form_gets_the_quiz_by_the_docs(user_in, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "host_bot", tmp_path / "cafe")
    follow("your-bot.md", folder)
    bot = user_in(folder)
    bot.run("rasa", "train")
    bot.start_actions()
    url = bot.start_rasa()

    assert say(url, "when do you open") == ["We open at nine."]
    assert say(url, "book a table") == ["In whose name?"]
    assert say(url, "Quiz Me") == ["For which day?"]
    assert say(url, "Monday") == ["Booked: Quiz Me, Monday."]

    assert say(url, "quiz me") == ["Paste a text to begin."]
    *_, started, question = say(url, TEXT)
    assert started in snippets("your-bot.md", "yaml")[-1]
    assert question.startswith("Question 1: ")
    assert say(url, "book a table")[0].startswith("Not quite.")
    assert say(url, "/ask_hours") == ["We open at nine."]
    assert say(url, "skip")[-1].startswith("Question ")
    assert say(url, "stop")[0].startswith("Your score: 0 out of ")

    assert say(url, "book a table") == ["In whose name?"]
    assert say(url, "Ada") == ["For which day?"]
    assert say(url, "Friday") == ["Booked: Ada, Friday."]
    assert say(url, "when do you open") == ["We open at nine."]
    assert say(url, "/cqg_start")[-1] == "Paste a text to begin."


def test_pip_on_another_python_refuses_before_it_looks_for_anything(wheel):
    for version in range(11, 16):
        command = [f"python3.{version}", "-m", "pip", "install", "--dry-run", "--no-index"]
        if shutil.which(command[0]):
            result = subprocess.run(
                [*command, "--ignore-installed", wheel],
                cwd=wheel.parent,
                capture_output=True,
                text=True,
            )
            if "Processing" in result.stdout:
                break
    else:
        pytest.skip("No later Python with pip is installed.")
    assert "requires a different Python" in result.stderr
    assert result.stdout.count("Processing") == 1
