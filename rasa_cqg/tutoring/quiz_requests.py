"""The words that ask for questions: on what, how many, and of which kind."""

import re

from rasa_cqg.asking.questions import Kind
from rasa_cqg.tutoring.moves import Request

_MAX_NAME_CHARACTERS = 300
_KINDS = {kind.value: kind for kind in Kind} | dict.fromkeys(("all", "mixed", "normal"), Kind.ANY)
_NUMBERS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            """zero one two three four five six seven eight nine ten eleven twelve thirteen
            fourteen fifteen sixteen seventeen eighteen nineteen twenty""",
        )
    )
} | {"thirty": 30, "forty": 40, "fifty": 50}

_NUMBER = rf"(?:\d{{1,9}}|{'|'.join(_NUMBERS)})"
_KIND = rf"[\"'“‘]?(?:{'|'.join(_KINDS)})[\"'”’]?[ -](?:kinds? of )?"
_FEW = r"(?:(?:just|only|some|another|a few) ){0,2}"
_COUNTED = rf"{_FEW}{_NUMBER} (?:more )?(?:{_KIND})?questions?"
_QUESTIONS = rf"(?:{_COUNTED}|{_FEW}(?:more )?(?:{_KIND})?questions)"
_QUIZ = (
    r"(?:quiz|test) me|(?:start|take|do|give me) (?:a|the|another) quiz|(?:start|new|another) quiz"
)
_WANT = (
    r"(?:ask|give)(?: me)?|gimme|have|get|do|i['’]?d like"
    r"|i (?:only )?(?:want|would like|have time for)"
)
_REQUEST = re.compile(
    r"(?:(?:please|ok|okay|hi|hello|now|only|just|actually|let['’]?s|(?:can|could) (?:you|i|we)"
    r"|i want to|i['’]?d like to),? ){0,3}"
    rf"(?P<wish>(?:{_QUIZ})(?:,? (?:with |for |of |on )?{_COUNTED}| with {_QUESTIONS})?"
    rf"|(?:{_WANT}) {_QUESTIONS}|(?:make it )?{_COUNTED}|make it {_NUMBER}"
    rf"|(?:do|ask(?: me)?) (?:just|only) {_NUMBER}"
    rf"|(?:(?:{_WANT}) {_FEW}{_NUMBER} more|{_NUMBER} more(?=,? please))"
    rf"|{_FEW}(?:more (?:{_KIND})?|{_KIND})questions"
    rf"|(?:(?:{_WANT}) )?(?:a )?(?:new|another|different) text|start (?:over|again)|restart)"
    r"(?: (?:again|only|instead|in total|is enough))?(?:,? (?:please|pls|plz|thanks))?"
    r"(?:[.!?]*|(?:\s+(?:on|about)\b(?: this(?: text)?(?=[:\n]))?:?|:)\s*(?P<topic>.*))",
    re.IGNORECASE | re.DOTALL,
)
_WISH_AFTER_NAME = re.compile(
    rf"(?P<topic>.+?)(?:,|,? with| -)? (?P<wish>{_COUNTED})(?:,? please)?[.!?]*", re.IGNORECASE
)
_OTHER_TEXT = re.compile(r"(?:something else|(?:another|a new|a different) text)\W*", re.IGNORECASE)
_SAME_TEXT = re.compile(r"(?:it|this|(?:this|that|the same|the) (?:text|one))\W*", re.IGNORECASE)


def asks_for_a_quiz(message: str) -> bool:
    """Out of the blue, "make it 5" or "new text" could be about anything."""
    request = _REQUEST.fullmatch(message.strip())
    return bool(
        request and re.search(r"quiz|test|(?:ask|give) .*question", request["wish"].lower())
    )


def request_in(message: str) -> Request | None:
    if not (request := _REQUEST.fullmatch(message.strip())):
        return None
    wish, topic = request["wish"], request["topic"] or ""
    if len(topic) <= _MAX_NAME_CHARACTERS and (split := _WISH_AFTER_NAME.fullmatch(topic)):
        wish, topic = split["wish"], split["topic"]
    said = re.findall(r"\w+", wish.lower())
    is_same_text = bool(_SAME_TEXT.fullmatch(topic))
    numbers = (int(word) if word.isdecimal() else _NUMBERS.get(word) for word in said)
    length = next((number for number in numbers if number is not None), None)
    return Request(
        topic="" if is_same_text or _OTHER_TEXT.fullmatch(topic) else topic,
        kind=next((_KINDS[word] for word in said if word in _KINDS), None),
        length=length,
        more=is_same_text or "more" in said or ("another" in said and length is not None),
    )
