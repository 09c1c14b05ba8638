"""`rasa-cqg init`, and the bot that the commands keep for a user who has none."""

from pathlib import Path

import pytest

from rasa_cqg.bot import template
from rasa_cqg.cli.init import init_project
from rasa_cqg.cli.project import find_project, refresh
from rasa_cqg.errors import CqgError

ROOT = Path(__file__).parents[2]


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_init_writes_the_repositorys_own_bot_which_the_commands_then_use(tmp_path, monkeypatch):
    folder = tmp_path / "new" / "bot"
    init_project(folder)
    written = contents(folder)
    assert {"config.yml", "bot_project/passages/honeybees.txt"} < set(map(str, written))
    assert written == {name: (ROOT / name).read_bytes() for name in written}
    assert "conversations.db" in (folder / ".gitignore").read_text()
    monkeypatch.chdir(folder)
    assert find_project() == folder


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    (tmp_path / "domain.yml").write_text("mine")
    with pytest.raises(CqgError, match=r"already has domain\.yml"):
        init_project(tmp_path)
    assert contents(tmp_path) == {Path("domain.yml"): b"mine"}
    with pytest.raises(CqgError, match="Cannot write"):
        init_project(tmp_path / "domain.yml")

    (tmp_path / "domain.yml").unlink()
    init_project(tmp_path)
    assert (tmp_path / ".gitignore").read_text() == "mine"


def test_an_upgrade_renews_the_bot_and_keeps_what_is_the_users(tmp_path):
    files = template.template_files()
    retired = {Path("domain.yml"): b"old", Path("bot_project/data/retired.yml"): b"old"}
    refresh(tmp_path, files | retired)
    own = {
        Path("conversations.db"): b"every turn so far",
        Path("endpoints.yml"): b"another store",
        template.LIBRARY / "mine.txt": b"my text",
        template.LIBRARY / "panama-canal.txt": b"edited",
    }
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / template.LIBRARY / "honeybees.txt").unlink()

    refresh(tmp_path, files)
    expected = files | own
    del expected[template.LIBRARY / "honeybees.txt"]
    assert contents(tmp_path) == expected

    (tmp_path / "config.yml").unlink()
    refresh(tmp_path, files)
    assert contents(tmp_path) == expected


def test_another_programs_config_is_not_taken_for_a_bot(tmp_path, monkeypatch):
    (tmp_path / "config.yml").write_text("theme: dark")
    monkeypatch.chdir(tmp_path)
    assert find_project() == ROOT
