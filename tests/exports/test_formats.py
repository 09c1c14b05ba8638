import csv
import html
import json
import re
import sqlite3
from contextlib import closing
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml.html import fromstring
from markdown_it import MarkdownIt

from rasa_cqg.asking.questions import Question
from rasa_cqg.errors import CqgError
from rasa_cqg.exports.formats import FORMATS, choose_format
from rasa_cqg.exports.quiz import Quiz
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PIECES = [*"=+-@*_`~#{}:[]<>&|\\\"',;%$!é“ ", "1.", "<b>", "&amp;", "[sound:a]", "{{c1::a}}", "a"]
awkward = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=8)
    .map(lambda pieces: " ".join("".join(pieces).split()))
    .filter(bool)
)

BEES = Quiz(
    Path("texts/honey-bees.txt"),
    Passage("Bees visit the baker’s garden. Drones have no sting."),
    [
        Question("What do they visit?", Span(11, 29), Span(0, 30), "What do bees visit?"),
        Question("Do drones sting?", "no", Span(31, 52)),
    ],
)


def quiz_of(text):
    """`text` is its question, its answer and its evidence."""
    whole = Span(0, len(text))
    return Quiz(Path("a.txt"), Passage(text), [Question(text, whole, whole)])


def written(name, *quizzes):
    return FORMATS[name].write(quizzes).decode("utf-8-sig")


def anki_notes(*quizzes):
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(FORMATS["anki"].write(quizzes))).extractall(folder)
        with closing(sqlite3.connect(Path(folder, "collection.anki2"))) as database:
            notes = database.execute("select guid, flds from notes order by id").fetchall()
    return {guid: fields.split("\x1f") for guid, fields in notes}


def test_jsonl_has_exactly_its_keys():
    assert json.loads(written("jsonl", BEES)) == {
        "source": "texts/honey-bees.txt",
        "passage": BEES.passage.text,
        "questions": [
            {
                "question": "What do they visit?",
                "answer": "the baker’s garden",
                "evidence": {"start": 0, "end": 30},
            },
            {"question": "Do drones sting?", "answer": "no", "evidence": {"start": 31, "end": 52}},
        ],
    }


def test_a_worksheet_keeps_every_answer_for_the_key():
    questions, key = written("md", BEES, BEES).split("# Answer key")
    assert questions.count("2. Do drones sting?") == 2
    assert "garden" not in questions
    assert key.count("1. the baker’s garden\n\n   > Bees visit the baker’s garden.") == 2


@given(awkward)
def test_a_worksheet_renders_as_the_text_itself(text):
    page = fromstring(MarkdownIt().enable("strikethrough").render(written("md", quiz_of(text))))
    shown = [paragraph.text_content() for paragraph in page.iter("p")]
    assert shown == [text, "_" * 40, text, text]


@given(awkward)
def test_no_cell_is_a_formula(text):
    [row] = csv.DictReader(StringIO(written("csv", quiz_of(text))))
    expected = f"'{text}" if text[0] in "=+-@" else text
    assert list(row.values()) == ["a.txt", "1", expected, expected, expected]


def test_a_spreadsheet_tells_excel_its_encoding():
    assert FORMATS["csv"].write([BEES]).startswith(b"\xef\xbb\xbf")


def test_gift_has_standalone_questions_and_the_ways_to_type_an_answer():
    assert written("gift", BEES) == (
        "::honey bees 01::[plain]What do bees visit? {\n"
        "\t=the baker’s garden\n\t=the baker's garden\n\t=baker’s garden\n\t=baker's garden\n"
        "\t####Bees visit the baker’s garden.\n}\n\n"
        "::honey bees 02::[plain]Do drones sting? {\n"
        "\t~Yes\n\t=No\n\t####Drones have no sting.\n}\n\n"
    )


@given(awkward)
def test_gift_escapes_every_control_character(text):
    literal = r"(?:\[plain\]|(?![\[%]))((?:\\[\\~=#{}:]|[^\\~=#{}:\n])+)"
    layout = rf"::a 01::{literal} {{\n\t={literal}\n(?:\t={literal}\n)*\t####{literal}\n}}\n\n"
    parsed = re.fullmatch(layout, written("gift", quiz_of(text)))
    question, answer, evidence = (re.sub(r"\\(.)", r"\1", parsed[part]) for part in (1, 2, 4))
    assert question == evidence == text
    assert "->" not in answer
    # Moodle reads a bare star as any text.
    parts = [re.escape(part.replace(r"\*", "*")) for part in re.split(r"(?<!\\)\*", answer)]
    assert re.fullmatch(".*".join(parts), text)


def test_anki_has_standalone_notes_that_keep_their_identity():
    notes = anki_notes(BEES)
    assert list(notes.values()) == [
        ["What do bees visit?", "the baker’s garden", BEES.passage.text[:30], "honey bees"],
        ["Do drones sting?", "no", "Drones have no sting.", "honey bees"],
    ]
    assert anki_notes(BEES) == notes


@given(awkward)
def test_an_anki_field_holds_no_markup(text):
    [fields] = anki_notes(quiz_of(text)).values()
    assert not set("".join(fields)) & set("<>[{")
    assert list(map(html.unescape, fields)) == [text, text, text, "a"]


@pytest.mark.parametrize(
    ("name", "output", "chosen"),
    [
        (None, None, "text"),
        (None, Path("Quiz.APKG"), "anki"),
        (None, Path("quiz"), "text"),
        ("gift", Path("quiz.txt"), "gift"),
    ],
)
def test_the_suffix_chooses_the_format_unless_one_is_named(name, output, chosen):
    assert choose_format(name, output) is FORMATS[chosen]


@pytest.mark.parametrize(("name", "output"), [("pdf", None), (None, Path("quiz.pdf"))])
def test_an_unknown_format_lists_the_choices(name, output):
    with pytest.raises(CqgError, match="text, jsonl, md, csv, gift, anki"):
        choose_format(name, output)
