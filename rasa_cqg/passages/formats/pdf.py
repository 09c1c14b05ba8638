"""PDF: the lines of each page, with their places and fonts."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rasa_cqg.errors import TextError
from rasa_cqg.passages.blocks import CODE_FONT, Block, superscript
from rasa_cqg.passages.formats.pdf_layout import Line, page_blocks, without_furniture
from rasa_cqg.passages.formats.pdf_length import check_pdf_length
from rasa_cqg.passages.limits import check_words

# PDFium is not thread-safe, even across documents.
_PDFIUM = Lock()
# PDFium writes one of these in place of a hyphen and the line break after it.
_LINE = re.compile(r"(\S[^\r\n\x02\ufffe]*)([\x02\ufffe]?)")
_ATTACHED_NUMBER = re.compile(r"(?<=[^\s\d])[-−]?\d{1,3}\b|(?<=\b10)[-−]?\d{1,2}\b")
_BOLD_FONT = re.compile(r"bold|black|bx\d|-medi", re.IGNORECASE)
_SUPERSCRIPT_RISE = 0.2
# A scan may carry a few words, and the stamp of a scanner or a library.
_STRAY_WORDS = 4
_STAMP_WORDS = 40
_PICTURE_SHARE = 0.25
_PICTURE_SHAPES = 100


def read_blocks(content: bytes) -> list[Block]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(content)) as document:
            check_pdf_length(document)
            pages = without_furniture(list(_pages(document)))
            bare = _without_own_words(pages)
            scanned = {index for index in bare if _is_picture(document[index])}
    except pdfium.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise TextError("The PDF is encrypted. Save a copy without the password.") from None
        raise TextError("The file is damaged, or is not a PDF.") from None
    if not any(pages) or (scanned and len(bare) == len(pages)):
        raise TextError("The PDF holds no text: it seems to be scanned. Run OCR on it.")
    return page_blocks(pages, scanned)


def _pages(document: pdfium.PdfDocument) -> Iterator[list[Line]]:
    words = 0
    for page in document:
        with closing(page):
            lines = list(_lines(page.get_textpage()))
        words += sum(line.text.count(" ") + 1 for line in lines)
        check_words(words)
        yield lines


def _without_own_words(pages: list[list[Line]]) -> list[int]:
    """The pages with no more than a few words, apart from a stamp that most pages carry."""
    repeats = Counter(text for page in pages for text in {line.text for line in page})
    stamps = {text for text, count in repeats.items() if count > max(1, len(pages) / 2)}
    if sum(len(stamp.split()) for stamp in stamps) > _STAMP_WORDS:
        stamps = set()
    own = (" ".join(line.text for line in page if line.text not in stamps) for page in pages)
    return [index for index, text in enumerate(own) if len(text.split()) <= _STRAY_WORDS]


def _is_picture(page: pdfium.PdfPage) -> bool:
    """A scan may be stored in strips, and some printers draw each letter as a shape."""
    with closing(page):
        objects = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))
        covered = sum(_area(item) for item in objects if item.type == raw.FPDF_PAGEOBJ_IMAGE)
        is_covered: bool = covered >= _PICTURE_SHARE * page.get_width() * page.get_height()
        return is_covered or len(objects) >= _PICTURE_SHAPES


def _area(item: pdfium.PdfObject | None) -> float:
    """A picture is a unit square, scaled by its own matrix and those of the forms around it."""
    if item is None:
        return 1
    a, b, c, d, _, _ = item.get_matrix().get()
    return float(abs(a * d - b * c)) * _area(item.container)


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
