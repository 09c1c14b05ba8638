import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import MAX_CHARACTERS, clean_text
from rasa_cqg.passages.files import read_passage

FIRST = "Zoë opened the café in 1998. It sold “the best” crêpes in Leeds for £2 – and still does."
SECOND = "Her brother Noël keeps the books. He works on Mondays, and on Fridays he bakes the bread."
TEXT = f"{FIRST}\n\n{SECOND}"

SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "non-breaking": TEXT.replace(" ", "\xa0").encode(),
    "decomposed": TEXT.replace("é", "e\u0301").encode(),
    "wrapped": "\n\n".join(textwrap.fill(part, 40) for part in (FIRST, SECOND)).encode(),
    "padded": f"\n\n  {FIRST}  \n \n\n\t{SECOND}\n".encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "text.txt").write_bytes(SAVED[form])
    assert read_passage(tmp_path / "text.txt").text == TEXT


def test_titles_and_list_items_keep_their_lines():
    text = "Packing\nBring these things with you on the first day of the course:\n- a pen\n- paper"
    assert clean_text(text) == text


def test_terminal_escapes_do_not_survive():
    assert clean_text("Red\x1b[31m alert\x07") == "Red[31m alert"


@given(st.text())
def test_cleaning_keeps_every_visible_ascii_character(text):
    def visible(some):
        return [character for character in some if character in "0123456789!#$%"]

    assert visible(clean_text(text)) == visible(text)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81\x8d\xff" * 41, "not plain text"),
        ("a.pdf", b"%PDF-1.4 1 0 obj", "not plain text"),
        ("a.txt", b"a " * (MAX_CHARACTERS // 2 + 1), "longer than the limit"),
        ("a.txt", b"a" * (4 * MAX_CHARACTERS + 1), "larger than the limit"),
    ],
    ids=["zip", "pdf", "long", "large"],
)
def test_an_unusable_file_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TextError, match=cause):
        read_passage(tmp_path / name)
