import os

import pytest

from rasa_cqg.errors import CqgError
from rasa_cqg.exports.output_file import check_output, save


@pytest.fixture
def existing(tmp_path):
    (tmp_path / "old.txt").write_text("old")
    return tmp_path / "old.txt"


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_refused_under_any_name(existing, link):
    getattr(alias := existing.with_name("alias.txt"), link)(existing)
    with pytest.raises(CqgError, match="one of the texts"):
        check_output(alias, [existing])


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "is a folder"), ("none/quiz.md", "No such file"), ("old.txt/quiz.md", "Not a dir")],
)
def test_a_bad_path_names_its_cause(existing, name, cause):
    with pytest.raises(CqgError, match=cause):
        check_output(existing.parent / name, [])


def test_saving_follows_a_link_and_keeps_the_permissions(existing):
    existing.chmod(0o640)
    (link := existing.with_name("link.txt")).symlink_to(existing)
    check_output(link, [])
    save(link, b"new")
    assert (existing.read_text(), existing.stat().st_mode & 0o777) == ("new", 0o640)
    assert sorted(existing.parent.iterdir()) == [link, existing]


def test_a_full_disk_leaves_the_old_file_whole(existing, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CqgError, match="No space left"):
        save(existing, b"new")
    assert [file.read_text() for file in existing.parent.iterdir()] == ["old"]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe, b"new")
        assert reader.read() == b"new"
