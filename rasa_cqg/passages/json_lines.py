"""JSON values one after another, on one line each or indented, that remember their lines."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from json.decoder import JSONObject  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any, NamedTuple

from rasa_cqg.errors import TextError

_VALUE_START = re.compile(r"[^\s\ufeff]")


class Located(NamedTuple):
    value: Any
    line: int


def json_values(text: str) -> Iterator[Located]:
    """Each value of an object is `Located` too. A list's items are not."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def located_object(source: Any, strict: bool, scan: Any, *rest: Any) -> Any:
        def located_scan(string: str, start: int) -> tuple[Located, int]:
            value, end = scan(string, start)
            return Located(value, bisect_right(line_starts, start)), end

        return JSONObject(source, strict, located_scan, *rest)

    # Only the scanner written in Python can be told how to parse an object.
    decoder: Any = json.JSONDecoder()
    decoder.parse_object = located_object
    decoder.scan_once = py_make_scanner(decoder)
    end = 0
    while start := _VALUE_START.search(text, end):
        line = bisect_right(line_starts, start.start())
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise TextError(_syntax_message(error, line)) from None
        except (RecursionError, ValueError):
            raise TextError(f"Line {line}: This is not valid JSON.") from None
        yield Located(value, line)


def _syntax_message(error: json.JSONDecodeError, first_line: int) -> str:
    before = error.doc[: error.pos]
    # A missing bracket is noticed only at the next quiz, or at the end of the file.
    if error.pos == len(error.doc) or (error.colno == 1 and error.doc[error.pos] == "{"):
        return f"Line {first_line}: The quiz that starts here lacks a closing bracket."
    fields = re.findall(r'"(\w+)" ?:', before[-2000:])
    after = f', after "{fields[-1]}"' if fields else ""
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"Line {error.lineno}, column {error.colno}{after}: This is not valid JSON. {cause}."
