"""Telling a text, or the name of one, from other messages."""

import re

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.library import match_name
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words
from rasa_cqg.tutoring.secrecy import holds_answer
from rasa_cqg.tutoring.texts import is_quiz_record

# Messages of this many words are taken for a text whatever their punctuation.
TEXT_WORDS = 15
_SENTENCE_WORDS = 4
_MAX_REPLY_WORDS = 40
_MAX_EXCERPT_CHARACTERS = 3000
_SENTENCE_BREAK = re.compile(r"\w{3}[.!?]\s+[A-Z]\w*(?: \S+){2}")
_THINKING_ALOUD = re.compile(r"\W*(?:i|um+|hmm+|well|maybe|because|yes|no)\b", re.IGNORECASE)


def is_long(message: str, words: int = TEXT_WORDS) -> bool:
    return len(message.split(maxsplit=words)) >= words


def looks_like_text(message: str) -> bool:
    is_sentence = message.rstrip().rstrip("\"”’')").endswith((".", "!"))
    is_text = is_long(message) or (is_sentence and is_long(message, _SENTENCE_WORDS))
    return is_text or is_quiz_record(message)


def is_new_text(message: str, question: Question, passage: Passage) -> bool:
    """Whether a message sent in mid-quiz is a text, and not a wordy reply or a pasted excerpt."""
    if is_quiz_record(message):
        return True
    if not (is_long(message) or (looks_like_text(message) and _SENTENCE_BREAK.search(message))):
        return False
    if len(message) <= _MAX_EXCERPT_CHARACTERS:
        pasted = " ".join(message.split())
        if pasted in passage.text and pasted != passage.text:
            return False
    if is_long(message, _MAX_REPLY_WORDS):
        return True
    subject = content_words(f"{question.standalone.text} {question.evidence.of(passage.text)}")
    is_on_the_subject = len(subject & content_words(message)) >= 2
    return not (
        is_on_the_subject
        or _THINKING_ALOUD.match(message)
        or holds_answer(message, question, passage)
    )


def chosen_name(message: str, offered: tuple[str, ...], names: list[str]) -> str | None:
    """The text that `message` picks: by its number among those offered, or by name."""
    numbered = {str(number): name for number, name in enumerate(offered, start=1)}
    choice = numbered.get(message.strip(" .)"))
    return choice if choice in names else match_name(message, names)
