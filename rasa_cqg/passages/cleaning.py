"""One spelling of a text, however it was saved or pasted."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from rasa_cqg.passages.blocks import Block, Role
from rasa_cqg.passages.characters import tidy_lines
from rasa_cqg.passages.citations import without_citations
from rasa_cqg.passages.formats.plain import text_blocks
from rasa_cqg.passages.headings import punctuated, without_title
from rasa_cqg.passages.language import check_english
from rasa_cqg.passages.limits import check_length
from rasa_cqg.passages.line_shapes import reads_as_prose
from rasa_cqg.passages.lists import marked_items
from rasa_cqg.passages.references import without_reference_lists
from rasa_cqg.passages.split_words import with_whole_words
from rasa_cqg.passages.unread import unread_line
from rasa_cqg.passages.wrapping import unwrapped

_CONTENTS_ENTRY = re.compile(r"(\. ?){5} ?[\divx]{1,4}$")


def clean_text(text: str) -> str:
    """Paragraphs on one line each, with single spaces, and a blank line between them.

    Raises `TextError` if the text is too long or not in English.
    """
    return clean_blocks(text_blocks(text))


def clean_blocks(blocks: Sequence[Block]) -> str:
    check_length("\n".join(block.text for block in blocks))
    # A sentence that runs into an unread page must not go on with the one that runs out of it.
    stretches = (run for is_unread, run in groupby(blocks, key=_is_unread) if not is_unread)
    joined = (block for run in stretches for block in unwrapped(chain(*map(_tidied, run))))
    paragraphs = with_whole_words([block for block in joined if block.role is not Role.CODE])
    body = without_reference_lists(paragraphs)
    uncited = without_citations(body, had_references=len(body) < len(paragraphs))
    sentences = list(punctuated(list(marked_items(uncited))))
    text = "\n\n".join(block.text for block in without_title(sentences))
    check_english(text)
    unread = [int(block.text) for block in blocks if _is_unread(block)]
    return f"{unread_line(unread)}\n\n{text}" if text and unread else text


def _is_unread(block: Block) -> bool:
    return block.role is Role.UNREAD


def _tidied(block: Block) -> Iterator[Block]:
    """Split at blank lines, and without the lines of a table of contents."""
    lines = ("" if _CONTENTS_ENTRY.search(line[-16:]) else line for line in tidy_lines(block.text))
    text = "\n".join(lines).strip()
    role = Role.PROSE if block.role is Role.CODE and reads_as_prose(text) else block.role
    return (Block(part, role) for part in re.split(r"\n{2,}", text) if part)
