"""Page numbers, running headers and footers."""

import re
from collections import Counter
from collections.abc import Sequence

from rasa_cqg.passages.line_shapes import MAX_HEADING_WORDS, ends_sentence

NAMED_PAGE = re.compile(r"page \d{1,4}( ?(of|/) ?\d{1,4})?|[-–—] ?\d{1,4} ?[-–—]", re.IGNORECASE)
_BARE_PAGE = re.compile(r"\d{1,4}( ?(of|/) ?\d{1,4})?|(?=[ivx])x{0,3}(i[xv]|v?i{0,3})")
_NUMBER_IN_HEADER = re.compile(r"^\d+\b|\b\d+( ?(of|/) ?\d+)?$|(?<=page )\d+")
_EDGE_LINES = 3
_MIN_REPEATS = 3


def page_furniture(pages: Sequence[Sequence[str]]) -> list[set[int]]:
    """For each page, given from top to bottom, the indices of the lines that are not its text."""
    keys = [[_without_page_number(line) for line in page] for page in pages]
    anywhere = Counter(key for page in keys for key in page)
    at_edges = Counter(key for page in keys for key in {*page[:_EDGE_LINES], *page[-_EDGE_LINES:]})
    needed = max(2, min(_MIN_REPEATS, sum(map(bool, pages))))

    def is_repeated(line: str, key: str) -> bool:
        # A refrain or a repeated paragraph also turns up in the middle of pages.
        keeps_to_edges = at_edges[key] >= max(needed, 0.75 * anywhere[key])
        is_rare_sentence = ends_sentence(line) and 2 * at_edges[key] <= len(pages)
        return keeps_to_edges and not is_rare_sentence and line.count(" ") < MAX_HEADING_WORDS

    found: list[set[int]] = []
    for page, page_keys in zip(pages, keys, strict=True):
        found.append(set())
        for inwards in (range(len(page)), range(len(page))[::-1]):
            for index in inwards[:_EDGE_LINES]:
                if not (is_page_number(page[index]) or is_repeated(page[index], page_keys[index])):
                    break
                found[-1].add(index)
    # Pages that are all alike are copies, and their lines are the text.
    is_everything = sum(map(len, found)) == sum(map(len, pages))
    return [set() for _ in pages] if is_everything else found


def is_page_number(line: str) -> bool:
    return bool(_BARE_PAGE.fullmatch(line) or NAMED_PAGE.fullmatch(line))


def _without_page_number(line: str) -> str:
    return _NUMBER_IN_HEADER.sub("", line.lower()).strip()
