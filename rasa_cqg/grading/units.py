"""Numbers with their units, and when two of them are the same amount."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import pint

from rasa_cqg.grading.numbers import NUMBER
from rasa_cqg.passages.words import content_words

# Unicode names each sign: "$" is the DOLLAR SIGN.
_SIGNS = {sign: unicodedata.name(sign).split()[0].lower() for sign in "$£€¥₹%°"}
_CURRENCIES = "$£€¥"
# With the rarer ones, most short words are units: "AD" is the attoday.
_PREFIXES = ("", "nano", "micro", "milli", "centi", "kilo", "mega", "giga", "tera")
_TOLERANCE = 0.02  # Enough for a rounded conversion, as in 100 km for 62 miles.


class Amount(NamedTuple):
    start: int
    end: int
    """It is `words[start:end]`."""
    value: float
    spelling: str
    unit: str
    """Pint's name for the unit."""


def with_named_units(text: str) -> str:
    """`text` is in lower case. "$60" becomes "60 dollar"."""
    text = re.sub(rf"([{_CURRENCIES}]) ?({NUMBER})", r"\2 \1", text)
    text = re.sub(rf"[{''.join(_SIGNS)}]", lambda sign: f" {_SIGNS[sign[0]]} ", text)
    text = re.sub(r"\bdegrees? +(?:c|celsius|centigrade)\b", "celsius", text)
    text = re.sub(r"\bdegrees? +(?:f|fahrenheit)\b", "fahrenheit", text)
    return text.replace("per cent", "percent")


def amounts(words: Sequence[str]) -> list[Amount]:
    """Each number that has a unit. One word may stand between, as in "5 working days"."""
    found = []
    for start, word in enumerate(words):
        is_number = bool(re.fullmatch(NUMBER, word))
        if is_number or word in ("a", "an"):
            for index, spelling in enumerate(words[start + 1 : start + 2 + is_number], start + 1):
                if not spelling.isalpha() or not content_words(spelling) or spelling == "pm":
                    break
                if unit := _unit(spelling):
                    value = float(word) if is_number else 1
                    found.append(Amount(start, index + 1, value, spelling, unit))
                    break
    return found


def _is_same_unit(first: Amount, second: Amount) -> bool:
    """Pint reads "kilos" as kiloseconds, so a spelling that begins the other's name also counts."""
    return first.unit == second.unit or any(
        one.spelling != "s" and part.startswith(one.spelling.removesuffix("s"))
        for one, other in ((first, second), (second, first))
        for part in other.unit.lower().split("_")
        if len(one.spelling) > 2 or _dimensions(one) != _dimensions(other)
    )


def is_same_amount(first: Amount, second: Amount) -> bool:
    if _is_same_unit(first, second):
        return first.value == second.value
    try:
        converted = registry().convert(first.value, first.unit, second.unit)
    except pint.PintError:
        return False
    return math.isclose(converted, second.value, rel_tol=_TOLERANCE)


@cache
def registry() -> pint.UnitRegistry:
    units = pint.UnitRegistry()
    for sign in _CURRENCIES:
        if _SIGNS[sign] not in units:  # The pound is there, as a weight.
            units.define(f"{_SIGNS[sign]} = [{_SIGNS[sign]}]")
    return units


def _unit(spelling: str) -> str | None:
    readings = registry().parse_unit_name(spelling)
    return next((prefix + name for prefix, name, _ in readings if prefix in _PREFIXES), None)


def _dimensions(amount: Amount) -> object:
    return registry().get_dimensionality(amount.unit)
