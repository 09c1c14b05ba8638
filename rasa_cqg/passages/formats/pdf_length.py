"""Counting the words of every page would take too long for a refusal, so a sample is counted."""

import math
from contextlib import closing
from random import Random
from statistics import fmean

import pypdfium2 as pdfium

from rasa_cqg.errors import TextError
from rasa_cqg.passages import limits

_FIRST_SAMPLE = 40
# The sample grows until it shows that the file is within the limit, or has cost this much.
_LAST_SAMPLE = 300
_SAMPLE_WORDS = 80_000
_STANDARD_ERRORS = 3


def check_pdf_length(document: pdfium.PdfDocument) -> None:
    """In doubt it refuses, or a file just past the limit would first be read to its end."""
    pages = len(document)
    if pages > limits.MAX_PAGES:
        limit = f"{limits.MAX_PAGES:,} pages"
        raise TextError(f"The PDF is longer than the limit of {limit}. Split it up.")
    if pages <= _FIRST_SAMPLE:
        return
    counts: list[int] = []
    # Evenly spaced pages could all be the blank backs of sheets.
    for index in Random(0).sample(range(pages), min(pages, _LAST_SAMPLE)):
        with closing(document[index]) as page:
            counts.append(len(page.get_textpage().get_text_range().split()))
        if len(counts) < _FIRST_SAMPLE:
            continue
        if _most_words(counts, pages) <= limits.MAX_WORDS:
            return
        if sum(counts) > _SAMPLE_WORDS:
            break
    raise TextError(
        f"The PDF has about {round(fmean(counts) * pages, -3):,.0f} words, which is near or past "
        f"the limit of {limits.MAX_WORDS:,} words. Split it up."
    )


def _most_words(counts: list[int], pages: int) -> float:
    mean, size = fmean(counts), len(counts)
    variance = sum((count - mean) ** 2 for count in counts) / (size - 1)
    error = math.sqrt(variance / size * (1 - size / pages))
    return pages * (mean + _STANDARD_ERRORS * error)
