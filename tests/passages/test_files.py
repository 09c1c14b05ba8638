import textwrap
from contextlib import suppress
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sample_documents import WRITERS, Picture, Placed, pdf_from_pages
from rasa_cqg.errors import TextError
from rasa_cqg.passages import limits
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.files import read_document, read_passage

FIRST = "Zoë opened the café in 1998. It sold “the best” crêpes in Leeds for £2 – and still does."
SECOND = "Her brother Noël keeps the books. He works on Mondays, and on Fridays he bakes the bread."
TEXT = f"{FIRST}\n\n{SECOND}"

SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be": f"\ufeff{TEXT}".encode("utf-16-be"),
    "windows-1252": TEXT.encode("cp1252"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "non-breaking": TEXT.replace(" ", "\xa0").encode(),
    "decomposed": TEXT.replace("é", "e\u0301").encode(),
    "wrapped": "\n\n".join(textwrap.fill(part, 40) for part in (FIRST, SECOND)).encode(),
    "padded": f"\n\n  {FIRST}  \n \n\n\t{SECOND}\n".encode(),
}
ENCRYPTED_PDF = pdf_from_pages(
    [[Placed(FIRST, 700)]],
    f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>",
)
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512)


@cache
def sample(suffix):
    return WRITERS[suffix]("The Café", [FIRST, SECOND])


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("form", SAVED)
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, form, suffix):
    (tmp_path / f"text.{suffix}").write_bytes(SAVED[form])
    assert read_passage(tmp_path / f"text.{suffix}").text == TEXT


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@given(
    st.lists(st.sampled_from(["Café", "“Zoë”", "Ñu’s", "É", "so…", "€5", "20°C", "½", "—", "Ørn™"]))
)
def test_a_short_text_keeps_its_accents_and_symbols(encoding, words):
    text = " ".join(["It", "is", *words, "now."])
    assert read_document(text.encode(encoding), "short.txt").text == text


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_passage(suffix):
    assert read_document(sample(suffix), f"../Upload.{suffix.upper()}").text == TEXT


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_long_document_is_read_to_its_last_page(suffix):
    paragraphs = [f"Station {number} opened in the spring. {SECOND}" for number in range(300)]
    passage = read_document(WRITERS[suffix]("Stations", paragraphs), f"book.{suffix}")
    assert passage.text == "\n\n".join(paragraphs)


@pytest.mark.parametrize("suffix", ["txt", "md", "html"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_an_empty_passage(suffix, encoding):
    assert read_document("".encode(encoding), f"a.{suffix}").text == ""


UNUSABLE = {
    "binary.txt": (b"PK\x03\x04\x14\x00\x00\x00\x08\x00\x81\x8d\xff" * 41, "not plain text"),
    "legacy.txt": ("蜜蜂は踊って方向を伝えます。".encode("shift_jis"), "English"),
    "cut.pdf": (b"%PDF-1.4 1 0 obj", "damaged"),
    "cut.docx": (sample("docx")[:9000], "damaged"),
    "slides.docx": (sample("pptx"), "not a DOCX"),
    "letter.pptx": (sample("docx"), "not a PPTX"),
    "locked.pdf": (ENCRYPTED_PDF, "encrypted"),
    "locked.docx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "is encrypted. Save"),
    "old.pptx": (OLD_OFFICE, "old Office format"),
    "scan.pdf": (pdf_from_pages([[], []]), "scanned"),
    "stamped.pdf": (pdf_from_pages([[Picture(), Placed(SECOND, 20)]] * 3), "scanned"),
    "photo.jpg": (b"\xff\xd8\xff", "OCR"),
    "rich.txt": (rb"{\rtf1 Hello}", "rtf file cannot be read"),
    "deep.html": (b"<div>" * 3000 + FIRST.encode(), "nested too deeply"),
    "tags.html": (b"<p>" * (limits.MAX_TAGS + 1), "2,000,000 tags"),
    "marks.md": (b"*" * (limits.MAX_TAGS + 1), "2,000,000 Markdown marks"),
    "pages.pdf": (pdf_from_pages([[]] * (limits.MAX_PAGES + 1)), "5,000 pages"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_names_its_cause(name):
    content, cause = UNUSABLE[name]
    with pytest.raises(TextError, match=cause):
        read_document(content, name)


@pytest.mark.parametrize("suffix", WRITERS)
@given(st.data())
def test_a_corrupted_file_is_read_or_refused_and_never_crashes(suffix, data):
    content = bytearray(sample(suffix))
    for _ in range(2):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    with suppress(TextError):
        assert "\0" not in read_document(bytes(content), f"a.{suffix}").text


@pytest.mark.parametrize("suffix", WRITERS)
def test_the_word_limit_holds_for_every_format(monkeypatch, suffix):
    monkeypatch.setattr(limits, "MAX_WORDS", 1000)
    with pytest.raises(TextError, match="limit of 1,000 words"):
        read_document(WRITERS[suffix]("Long", [FIRST, SECOND] * 30), f"a.{suffix}")


@pytest.mark.parametrize(
    ("suffix", "slow_step"),
    [
        ("html", "html.is_chrome"),
        ("md", "markdown.MarkdownIt"),
        ("pdf", "pdf._lines"),
        ("docx", "word.docx.Document"),
        ("pptx", "slides.pptx.Presentation"),
    ],
)
def test_one_word_past_the_limit_is_refused_before_the_slow_step(monkeypatch, suffix, slow_step):
    paragraphs = [f"Station {number} opened in the spring." for number in range(1200)]
    content = WRITERS[suffix]("Stations", paragraphs)
    monkeypatch.setattr(limits, "MAX_WORDS", 6 * len(paragraphs) + 500)
    assert read_document(content, f"a.{suffix}").text == "\n\n".join(paragraphs)
    monkeypatch.setattr(limits, "MAX_WORDS", 6 * len(paragraphs) - 1)
    monkeypatch.setattr(f"rasa_cqg.passages.formats.{slow_step}", None)
    with pytest.raises(TextError, match="limit of 7,199 words"):
        read_document(content, f"a.{suffix}")


def test_blank_backs_do_not_hide_the_length_of_a_pdf(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 600 * len(FIRST.split()) - 1)
    with pytest.raises(TextError, match="near or past the limit"):
        read_document(pdf_from_pages([[], [Placed(FIRST, 700)]] * 600), "a.pdf")


def test_the_word_limit_holds_for_pasted_text():
    with pytest.raises(TextError, match="limit of 1,000,000 words"):
        clean_text("a " * 1_000_001)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(100 * limits.MAX_FILE_BYTES)
    with pytest.raises(TextError, match="limit of 500 MB"):
        read_passage(tmp_path / "huge.pdf")


def test_only_text_counts_towards_the_unpacked_size():
    def with_part(name):
        file = BytesIO(sample("docx"))
        with ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as package:
            package.writestr(name, bytes(limits.MAX_MARKUP_BYTES + 1))
        return file.getvalue()

    assert read_document(with_part("word/media/photo.bmp"), "a.docx").text == TEXT
    with pytest.raises(TextError, match=r"Unpacked.* 50 MB"):
        read_document(with_part("word/more.xml"), "a.docx")


def test_a_file_that_a_document_names_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("Hidden words.")
    doctype = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    linked = BytesIO()
    with ZipFile(BytesIO(sample("docx"))) as source, ZipFile(linked, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if name == "word/document.xml":
                part = part.replace(b"?>", b"?>" + doctype.encode(), 1)
                part = part.replace(b"bread.", b"bread.&other;")
            target.writestr(name, part)
    assert read_document(linked.getvalue(), "a.docx").text == TEXT
    page = f"{doctype}<p>{FIRST} &other;</p>"
    assert "Hidden" not in read_document(page.encode(), "a.html").text
