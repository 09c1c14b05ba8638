"""What the learner chose on the start screen, as the first turn of a conversation."""

import asyncio
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from rasa_cqg.bot.library import configured_library
from rasa_cqg.bot.serving.refusals import Refusal
from rasa_cqg.bot.web.bodies import text_field
from rasa_cqg.bot.web.results import MAX_NAME_CHARACTERS
from rasa_cqg.bot.web.uploads import read_upload
from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.starting import MAX_LENGTH
from rasa_cqg.tutoring.state import Record, Text
from rasa_cqg.tutoring.texts import pasted_text

_MAX_TITLE_CHARACTERS = 255


@dataclass(frozen=True)
class Opening:
    """The record is an offer, of a text or of a name, and the message accepts it.

    A text is so stored once, in its slot, and is never part of a message.
    """

    record: Record
    message: str
    learner: str


async def opening_for(choice: dict[str, Any], content: bytes) -> Opening:
    """`choice` names a text of the `library`, or the `file` in `content`. Else that is a paste."""
    learner = " ".join(text_field(choice, "learner", MAX_NAME_CHARACTERS).split())
    length = choice.get("length")
    if length is not None and not (type(length) is int and 1 <= length <= MAX_LENGTH):
        raise Refusal(HTTPStatus.BAD_REQUEST, f"Choose from 1 to {MAX_LENGTH} questions.")
    if name := text_field(choice, "library", _MAX_TITLE_CHARACTERS):
        if name not in await library_names():
            raise TextError("The library has no text of that name.")
        return Opening(Record(length=length, offered=(name,)), name, learner)
    if file := text_field(choice, "file", _MAX_TITLE_CHARACTERS):
        text = Text(await read_upload(content, file), file)
    else:
        text = await asyncio.to_thread(_pasted, content)
    if not text.passage.text:
        raise TextError("That text is empty.")
    return Opening(Record(length=length, text=text), "yes", learner)


async def library_names() -> list[str]:
    return await asyncio.to_thread(configured_library().names)


def _pasted(content: bytes) -> Text:
    return pasted_text(Passage(clean_text(content.decode(errors="replace"))))
