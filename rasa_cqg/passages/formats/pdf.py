"""PDF: the lines of each page, with their places and fonts."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rasa_cqg.errors import TextError
from rasa_cqg.passages.blocks import CODE_FONT, Block, superscript
from rasa_cqg.passages.formats.pdf_layout import Line, page_blocks
from rasa_cqg.passages.limits import MAX_PAGES, check_words

# PDFium is not thread-safe, even across documents.
_PDFIUM = Lock()
_SAMPLE_PAGES = 60
# PDFium writes one of these in place of a hyphen and the line break after it.
_LINE = re.compile(r"(\S[^\r\n\x02\ufffe]*)([\x02\ufffe]?)")
_ATTACHED_NUMBER = re.compile(r"(?<=[^\s\d])[-−]?\d{1,3}\b|(?<=\b10)[-−]?\d{1,2}\b")
_BOLD_FONT = re.compile(r"bold|black|bx\d|-medi", re.IGNORECASE)
_SUPERSCRIPT_RISE = 0.2
# A scan may carry a few words, such as the scanner's stamp.
_STAMP_WORDS = 4


def read_blocks(content: bytes) -> list[Block]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(content)) as document:
            _check_length(document)
            blocks = page_blocks(list(_pages(document)))
            words = sum(len(block.text.split()) for block in blocks)
            if words <= _STAMP_WORDS + len(document) and (not words or _has_picture(document)):
                raise TextError("The PDF holds no text: it seems to be scanned. Run OCR on it.")
            return blocks
    except pdfium.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise TextError("The PDF is encrypted. Save a copy without the password.") from None
        raise TextError("The file is damaged, or is not a PDF.") from None


def _check_length(document: pdfium.PdfDocument) -> None:
    """Counting every page would take too long for a refusal, so a sample is counted."""
    count = len(document)
    if count > MAX_PAGES:
        raise TextError(f"The PDF is longer than the limit of {MAX_PAGES:,} pages. Split it up.")
    if count > 2 * _SAMPLE_PAGES:
        words = 0
        for sample in range(_SAMPLE_PAGES):
            with closing(document[sample * count // _SAMPLE_PAGES]) as page:
                words += len(page.get_textpage().get_text_range().split())
        check_words(words * count // _SAMPLE_PAGES)


def _pages(document: pdfium.PdfDocument) -> Iterator[list[Line]]:
    words = 0
    for page in document:
        with closing(page):
            lines = list(_lines(page.get_textpage()))
        words += sum(line.text.count(" ") + 1 for line in lines)
        check_words(words)
        yield lines


def _has_picture(document: pdfium.PdfDocument) -> bool:
    return any(True for _ in document[0].get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(page: pdfium.PdfTextPage) -> Iterator[Line]:
    text, start, previous = page.get_text_range(), 0, 0
    for found in _LINE.finditer(text):
        # PDFium counts in UTF-16 units.
        start += len(text[previous : found.start()].encode("utf-16-le")) // 2
        previous, line = found.start(), found[1].rstrip()
        places = [_place(page, start + at) for at in _probes(line)]
        fonts = [_font(page, place) for place in places]
        size, middle = sorted((_size(page, place), place) for place in places)[len(places) // 2]
        baseline = _baseline(page, middle)
        for number in _ATTACHED_NUMBER.finditer(line):
            digit = _place(page, start + number.end() - 1)
            is_raised = _SUPERSCRIPT_RISE * size < _baseline(page, digit) - baseline < size
            if is_raised and _size(page, digit) < size:
                line = line[: number.start()] + superscript(number[0]) + line[number.end() :]
        yield Line(
            " ".join(line.split()) + ("-" if found[2] else ""),
            baseline=baseline,
            size=size,
            is_bold=all(map(_BOLD_FONT.search, fonts)),
            is_code=all(map(CODE_FONT.search, fonts)),
        )


def _probes(line: str) -> list[int]:
    """Three letters stand for the line, since asking PDFium about each one is slow."""
    letters = [word.start() for word in re.finditer(r"[^\W\d_]+", line)] or [0]
    return [letters[0], letters[len(letters) // 2], letters[-1]]


def _place(page: pdfium.PdfTextPage, offset: int) -> int:
    return int(raw.FPDFText_GetCharIndexFromTextIndex(page, offset))


def _font(page: pdfium.PdfTextPage, place: int) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page, place, name, len(name), None)
    return name.value.decode(errors="replace")


def _size(page: pdfium.PdfTextPage, place: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, place, matrix)
    size: float = raw.FPDFText_GetFontSize(page, place) * math.hypot(matrix.c, matrix.d)
    return max(round(abs(size), 1), 1.0)


def _baseline(page: pdfium.PdfTextPage, place: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page, place, x, y)
    return y.value
