"""One spelling for each number: plain digits."""

import re
from decimal import Decimal

import roman
from text_to_num import alpha2digit

NUMBER = r"(?<![\w.])-?\d+(?:\.\d+)?"
_PARTS = {"half": 2, "quarter": 4}
_SPELLED_FRACTION = re.compile(
    rf"\b(?:(\d+) and )?(a|\d) ({'|'.join(_PARTS)})s?\b(?: of\b(?: an?\b)?)?"
)


def with_digits(text: str) -> str:
    """`text` is in lower case. "two and a half million" and "2.5 million" become "2500000"."""
    text = re.sub(r"(?<=\d)(?:,(?=\d{3}\b)|,? (?=0\d\d\b))", "", text)
    text = re.sub(r"\btwice\b", "2 times", re.sub(r"\bonce(?= an? |\W*$)", "1 time", text))
    # The library reads "thousands" as 1000, which it does not say.
    pieces = re.split(r"(\b(?:hundred|thousand|[mb]illion)s\b)", text)
    pieces[::2] = [_read_words(piece) for piece in pieces[::2]]
    text = re.sub(r"\b(?:ii+|i[vx]|vi+|x+(?:i[vx]|v?i+|v))\b", _roman, "".join(pieces))
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)
    text = re.sub(r"(?<=\d)k\b", " 1000", text)
    text = re.sub(r"([$£€][\d.]+) ?(m|bn?)\b", _money, text)
    text = re.sub(r"(?<![\d/])(?:(\d+) )?([1-3])[/⁄]([24])(?![\d/])", _fraction, text)
    text = re.sub(r"\bdozen\b", "12", re.sub(r"\b(\d+) dozen\b", _dozens, text))
    text = _SPELLED_FRACTION.sub(_fraction, text)
    text = re.sub(r"\bhalf an? \b", "0.5 ", text)
    text = re.sub(rf"({NUMBER}) (1(?:000)+)\b", _scaled, text)
    return re.sub(rf"{NUMBER}(?![\d.]*\d)", _without_padding, text)


def _read_words(text: str) -> str:
    digits: str = alpha2digit(text, "en", threshold=0)
    if re.search(r"\d", text):
        return digits
    # A year is said in two halves, as in "nineteen oh five".
    return re.sub(r"\b(1\d|20) (?:oh (\d)|(\d\d))\b", _year, digits)


def _year(match: re.Match[str]) -> str:
    return match[1] + (match[2] or match[3]).zfill(2)


def _roman(match: re.Match[str]) -> str:
    try:
        return str(roman.fromRoman(match[0].upper()))
    except roman.InvalidRomanNumeralError:
        return match[0]


def _money(match: re.Match[str]) -> str:
    return f"{match[1]} {10**6 if match[2] == 'm' else 10**9}"


def _dozens(match: re.Match[str]) -> str:
    return str(12 * int(match[1]))


def _fraction(match: re.Match[str]) -> str:
    count = 1 if match[2] == "a" else int(match[2])
    return str(int(match[1] or 0) + Decimal(count) / int(_PARTS.get(match[3], match[3])))


def _scaled(match: re.Match[str]) -> str:
    return f"{Decimal(match[1]) * int(match[2]):f}"


def _without_padding(match: re.Match[str]) -> str:
    return f"{Decimal(match[0]).normalize():f}"
