"""List items lose their bullets and end as sentences."""

import re
from collections.abc import Iterator, Sequence

from rasa_cqg.passages.blocks import Block, Role
from rasa_cqg.passages.line_shapes import is_unpunctuated

# Word's bullets reach a PDF as private-use characters.
_BULLET = r"[-*+–] |[•◦▪▫‣⁃●○■□◆❖►▶➢➤✓✔·\uf020-\uf0ff] ?"
_NUMBER = r"(?:\d{1,2}[.)]|\((?:\d{1,2}|[a-z])\)|[a-z][.)]) "
MARKER = re.compile(f"(?:{_BULLET}|{_NUMBER})+")
_NUMBERED = re.compile(_NUMBER)


def marked_items(blocks: Sequence[Block]) -> Iterator[Block]:
    """Finds the items whose bullets and numbers were typed, and takes those off."""
    for index, block in enumerate(blocks):
        marker = MARKER.match(block.text)
        if not marker or block.role is Role.HEADING or _is_numbered_heading(blocks, index):
            yield block
        elif item := block.text[marker.end() :]:
            yield Block(item, Role.ITEM)


def as_sentence(item: str) -> str:
    bare = re.sub(r"[,;]( and| or)?$", "", item)
    return f"{bare}." if bare and is_unpunctuated(bare) else bare or item


def _is_numbered_heading(blocks: Sequence[Block], index: int) -> bool:
    """Unlike an item, it has no numbered neighbour."""
    text, role = blocks[index]
    if role is Role.ITEM or not _NUMBERED.match(text) or not is_unpunctuated(text):
        return False
    neighbours = [*blocks[max(index - 1, 0) : index], *blocks[index + 1 : index + 2]]
    return not any(_NUMBERED.match(neighbour.text) for neighbour in neighbours)
