"""Telling commands, requests and texts from replies, by their words alone.

An intent classifier would take "the bus stop" for a command, and a host bot may have no
examples of these, so a message counts only when all of it is a known phrase.
"""

import re
from typing import NamedTuple

from rasa_cqg.asking.questions import Kind
from rasa_cqg.passages.library import match_name
from rasa_cqg.passages.words import words
from rasa_cqg.tutoring.moves import Command

# Messages of this many words are taken for a text whatever their punctuation.
TEXT_WORDS = 15
_SENTENCE_WORDS = 4
_MAX_COMMAND_CHARACTERS = 100

_BEFORE = (
    r"(?:(?:please|pls|ok|okay|oh|um|hmm|sorry|just|let s|lets|(?:can|could|may) (?:you|we|i)"
    r"|i (?:want|d like|would like|need) to|i ll) )*"
)
_AFTER = r"(?: (?:please|pls|thanks|thank you|now|for now|for today|sorry))*"
_IT = r"(?: (?:it|that|this|(?:th(?:e|is|at) )?(?:last )?(?:one|question)))?"
_PHRASES = {
    Command.SKIP: rf"(?:skip|pass|pass on){_IT}|(?:the )?next question|next(?: one)?|move on"
    r"|(?:i )?(?:don t|dont|do not) (?:know|remember)(?: the answer| this one)?"
    r"|(?:i have )?no (?:idea|clue)|(?:i m )?not sure|idk|dunno|i give up",
    Command.REPEAT: rf"repeat{_IT}(?: again)?|(?:say|ask|ask me){_IT} again|again|pardon|come again"
    r"|what (?:was|is|s) the question(?: again)?|where were we|continue|resume|hi|hello|hey",
    Command.STOP: r"(?:stop|quit|exit|cancel)(?: (?:it|here|asking|(?:the |this )?quiz))?"
    r"|(?:end|finish) (?:the |this )?quiz|(?:i m|im|i am|we re) (?:done|finished)"
    r"|that s enough|no more questions|bye|goodbye",
    Command.HELP: r"(?:i need |(?:get|have) (?:some )?)?help(?: me)?|what can (?:i|you) (?:say|do)"
    r"|how does (?:this|it) work|commands",
}
_COMMANDS = {
    command: re.compile(f"{_BEFORE}(?:{phrases}){_AFTER}") for command, phrases in _PHRASES.items()
}
_KINDS = {kind.value: kind for kind in Kind} | dict.fromkeys(("all", "mixed", "normal"), Kind.ANY)
_REQUEST = re.compile(
    r"(?:(?:please|ok|hi|hello|now|only|let['’]?s|(?:can|could) you|i want to),? ){0,3}"
    r"(?:(?:quiz|test) me|(?:start|take|do) (?:a|the|another) quiz|(?:start|new|another) quiz"
    r"|(?:ask|give)(?: me)? (?:(?:some|only|more) )?"
    rf"(?:[\"'“‘]?(?P<kind>{'|'.join(_KINDS)})[\"'”’]?[ -](?:kinds? of )?)?questions)"
    r"(?: again| only)?(?:,? please)?"
    r"(?:[.!?]*|(?:\s+(?:on|about)\b(?: this(?: text)?(?=[:\n]))?:?|:)\s*(?P<topic>.*))",
    re.IGNORECASE | re.DOTALL,
)


class Request(NamedTuple):
    """A request for questions, such as "quiz me" or "ask me why questions about bees"."""

    topic: str
    kind: Kind | None


def command_in(message: str) -> Command | None:
    if len(message) > _MAX_COMMAND_CHARACTERS:
        return None
    if not message.strip("? \n"):
        return Command.HELP if "?" in message else Command.REPEAT
    plain = " ".join(words(message))
    return next((command for command, form in _COMMANDS.items() if form.fullmatch(plain)), None)


def request_in(message: str) -> Request | None:
    if not (request := _REQUEST.fullmatch(message.strip())):
        return None
    return Request(request["topic"] or "", _KINDS.get((request["kind"] or "").lower()))


def is_long(message: str) -> bool:
    return len(message.split(maxsplit=TEXT_WORDS)) >= TEXT_WORDS


def looks_like_text(message: str) -> bool:
    is_sentence = message.rstrip().rstrip("\"”’')").endswith((".", "!"))
    return is_long(message) or (is_sentence and len(message.split()) >= _SENTENCE_WORDS)


def chosen_name(message: str, offered: tuple[str, ...], names: list[str]) -> str | None:
    """The text that `message` picks: by its number among those offered, or by name."""
    numbered = {str(number): name for number, name in enumerate(offered, start=1)}
    choice = numbered.get(message.strip(" .)"))
    return choice if choice in names else match_name(message, names)
