"""One spelling for each date and time of day: "5 july 1967", "7 30 pm"."""

import re

from dateutil import parser

_NAMES = parser.parserinfo()
# Not `calendar.month_name`, which follows the locale.
MONTHS = [names[-1].lower() for names in _NAMES.MONTHS]
WEEKDAYS = [names[-1].lower() for names in _NAMES.WEEKDAYS]

_NUMERIC_DATE = re.compile(r"\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2})\b")
_SHORT_MONTH = re.compile(r"(?<=\d )[a-z]{3,4}\b|\b[a-z]{3,4}(?=\.? \d)")
_TIME = re.compile(r"\b([01]?\d|2[0-3])(?::|\.(?=\d\d ?[ap]m\b))([0-5]\d)(?!\d)(?: ?([ap]m)\b)?")


def with_plain_dates(text: str, *, day_first: bool) -> str:
    """`text` is in lower case. `day_first` says how to read a date such as 05/07/1967."""

    def spelled(match: re.Match[str]) -> str:
        try:
            date = parser.parse(match[0], dayfirst=day_first and not match[1])
        except ValueError:
            return match[0]
        return f"{date.day} {MONTHS[date.month - 1]} {date.year}"

    return _TIME.sub(_time, _NUMERIC_DATE.sub(spelled, text))


def with_full_months(text: str) -> str:
    """Only beside a number, since Jan is also a name."""
    return _SHORT_MONTH.sub(_month, text)


def _month(match: re.Match[str]) -> str:
    month = _NAMES.month(match[0])
    return MONTHS[month - 1] if month else match[0]


def _time(match: re.Match[str]) -> str:
    hour, minutes = int(match[1]), int(match[2])
    half = match[3] or ("pm" if hour > 12 else "")
    return " ".join(str(part) for part in (hour % 12 or 12, minutes, half) if part)
