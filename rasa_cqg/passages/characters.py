"""From bytes to characters, and one spelling of each character."""

import re
import unicodedata

import charset_normalizer

from rasa_cqg.errors import TextError
from rasa_cqg.passages.limits import MAX_MARKUP_BYTES, check_size

SOFT_HYPHEN = "\xad"

# UTF-16 needs its byte-order mark: without one, a short Windows-1252 text can pass for it.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# By default, a short text with many accents and symbols is rejected as noise.
_ANY_NOISE = 100.0
# Control characters could drive a terminal; the rest are invisible and would split words.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode(content: bytes) -> str:
    check_size(len(content), MAX_MARKUP_BYTES, "The text")
    found = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=_ANY_NOISE)
    if (best := found.best()) is None or "\0" in str(best):
        raise TextError("The file is not plain text, or is damaged. Save it as UTF-8 text.")
    return str(best)


def tidy_lines(text: str) -> list[str]:
    """With single spaces. A soft hyphen stays only at a line's end, where it splits a word."""
    visible = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    spelt = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), visible)
    whole = re.sub(rf"{SOFT_HYPHEN}(?![\r\n]+\w)|(?<!\w){SOFT_HYPHEN}", "", spelt)
    return [" ".join(line.split()) for line in unicodedata.normalize("NFC", whole).splitlines()]
