import pytest

from benchmarks.sample_documents import WRITERS
from rasa_cqg.passages.library import Library, match_name

NAMES = ["chapter 12", "chapter 2", "honeybees", "panama canal", "suez canal", "the lighthouse"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Honeybees", "honeybees"),
        ("honeybees.txt", "honeybees"),
        ("honey bees", "honeybees"),
        ("lighthouse please", "the lighthouse"),
        ("panama", "panama canal"),
        ("panama-cannal", "panama canal"),
        ("canal", None),
        ("chapter 13", None),
        ("the", None),
        ("../../etc/passwd", None),
    ],
)
def test_a_name_must_pick_one_text(typed, name):
    assert match_name(typed, NAMES) == name


def test_the_library_lists_every_text_and_nothing_else(tmp_path):
    for name in ("a_b.txt", "a-b.md", "._a_b.txt", "photo.png", "Z.TXT"):
        (tmp_path / name).write_text(f"From {name}")
    library = Library(tmp_path)
    assert {name: library.read(name).text for name in library.names()} == {
        "Z": "From Z.TXT",
        "a b": "From a-b.md",
        "a_b.txt": "From a_b.txt",
    }


def test_a_missing_folder_is_an_empty_library(tmp_path):
    assert Library(tmp_path / "none").names() == []


def test_the_library_reads_every_format(tmp_path):
    for suffix, write in WRITERS.items():
        (tmp_path / f"in-{suffix}.{suffix}").write_bytes(write("Bees", ["Bees dance in the hive."]))
    (tmp_path / "~$in-docx.docx").write_bytes(b"Word's lock file")
    library = Library(tmp_path)
    assert library.names() == sorted(f"in {suffix}" for suffix in WRITERS)
    assert {library.read(name).text for name in library.names()} == {"Bees dance in the hive."}
