import asyncio

import pytest

import rasa_cqg
from benchmarks.sample_documents import Picture, Placed, pdf_from_pages
from rasa_cqg.asking.questions import Plan
from rasa_cqg.asking.reading_order import askable_sentences
from rasa_cqg.bot.web.uploads import read_upload
from rasa_cqg.cli.quiz import export_quizzes
from rasa_cqg.passages.files import read_document
from rasa_cqg.passages.library import Library

FIRST, LAST = "The museum opened its doors in 1905.", "Its garden was planted by Ada Price."
SCAN = [Picture()]
PARTLY = pdf_from_pages([[Placed(FIRST, 700)], SCAN, SCAN, [Placed(LAST, 700)], SCAN])
NOTICE = "Not read: pages 2–3, 5, which are pictures or scans. Any text there needs OCR."


def between_texts(*pages):
    content = pdf_from_pages([[Placed(FIRST, 700)], *pages, [Placed(LAST, 700)]])
    return read_document(content, "a.pdf")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "museum.pdf").write_bytes(PARTLY)
    return tmp_path / "museum.pdf"


@pytest.mark.parametrize(
    "page", [SCAN, [Picture(612, 50)] * 15, [Picture(), Placed("Scanned with an app", 20)]]
)
def test_a_scanned_page_is_named_and_the_rest_is_read(page):
    named = "[Not read: page 2, which is a picture or a scan]"
    assert between_texts(page).text == f"{named}\n\n{FIRST}\n\n{LAST}"


@pytest.mark.parametrize(
    "page",
    [
        [],
        [Picture(60, 60), Placed("Part Two", 400)],
        [Picture(), Placed("Figure 1: The hall, as it was in 1910", 40)],
    ],
    ids=["blank", "logo", "captioned"],
)
def test_other_pages_are_not_taken_for_scans(page):
    assert between_texts(page).notice == ""


def test_the_notice_stays_short_and_is_not_asked_about():
    passage = between_texts(*[SCAN, []] * 30)
    assert "pages 2, 4, 6, 8, 10, 12 and 24 more" in passage.notice
    assert [span.of(passage.text) for span in askable_sentences(passage)] == [FIRST, LAST]


def test_no_sentence_is_spliced_across_a_scanned_page():
    before, after = "In its first year the museum was given a", "fire that ruined the east wing."
    content = pdf_from_pages([[Placed(before, 100)], SCAN, [Placed(after, 700)]])
    assert "given a fire" not in read_document(content, "a.pdf").text


def test_the_command_says_it_and_still_exports(file, asker, capsys):
    output = file.with_suffix(".jsonl")
    assert export_quizzes([file], plan=Plan(1), engine="t5", format_name=None, output=output)
    assert capsys.readouterr().err == f"{file}: {NOTICE}\n"


def test_python_warns(file):
    with pytest.warns(UserWarning, match=NOTICE):
        assert rasa_cqg.read_file(file).notice == NOTICE


def test_the_library_and_an_upload_open_with_it(file):
    for passage in Library(file.parent).read("museum"), asyncio.run(read_upload(PARTLY, "a.pdf")):
        assert passage.text.startswith("[Not read: pages 2–3, 5,")
