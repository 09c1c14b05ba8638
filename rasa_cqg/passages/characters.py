"""From bytes to characters, and one spelling of each character."""

import codecs
import logging
import re
import unicodedata

from bs4.dammit import UnicodeDammit

from rasa_cqg.errors import TextError
from rasa_cqg.passages.limits import MAX_MARKUP_BYTES, check_size

SOFT_HYPHEN = "\xad"

# Tried in order, after a byte-order mark. A statistical guess garbles the accents of short texts.
_ENCODINGS = ["utf-8", "windows-1252"]
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Control characters could drive a terminal; the rest are invisible and would split words.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_LIGATURE = re.compile("[\ufb00-\ufb06]")

# Its warning about undecodable bytes would be printed beside our own message.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(content: bytes) -> str:
    check_size(len(content), MAX_MARKUP_BYTES, "The text")
    if content in _EMPTY_FILES:
        return ""
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    if decoded.contains_replacement_characters or "\0" in text:
        raise TextError("The file is not plain text, or is damaged. Save it as UTF-8 text.")
    return text


def tidy_lines(text: str) -> list[str]:
    """With single spaces. A soft hyphen stays only at a line's end, where it splits a word."""
    visible = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    spelt = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), visible)
    whole = re.sub(rf"{SOFT_HYPHEN}(?![\r\n]+\w)|(?<!\w){SOFT_HYPHEN}", "", spelt)
    return [" ".join(line.split()) for line in unicodedata.normalize("NFC", whole).splitlines()]
