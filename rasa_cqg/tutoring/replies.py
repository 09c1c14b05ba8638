"""Telling a reply from a command or a question, by words alone. No model is called."""

import re

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words, lemma, words
from rasa_cqg.tutoring.commands import plain
from rasa_cqg.tutoring.messages import is_long
from rasa_cqg.tutoring.secrecy import holds_answer, key_words

_MAX_QUESTION_CHARACTERS = 300
_ARTICLES = frozenset({"a", "an", "the", "to"})
_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|must)(?:nt)?"
_SUBJECT = r"(?:the|a|an|he|she|it|they|we|you|i|his|her|its|their)"
_LEAD_IN = re.compile(
    r"(?:(?:but|and|so|wait|ok|okay|hey|um+|hmm+|sorry|btw|by the way|first|(?:quick )?question"
    r"|i have a question) )*"
)
# Without a verb straight after it, "when the storm came" is a reply and not a question.
_OPEN_QUESTION = re.compile(
    r"(?:(?:in|at|on|for|to|by|from|with) )?"
    rf"(?:(?:who|whom|whose|what|which)s? (?!(?:about|if|{_SUBJECT}) )|"
    r"(?:who|what|where|when|why|how)s "
    rf"|(?:when|where|why|how)(?: exactly| else)? {_AUXILIARY} |how (?:many|much|come) "
    rf"|how (?!about |{_SUBJECT} )\w+ {_AUXILIARY} )\w"
    r"|(?:(?:can|could) you tell me|tell me|do you know|i wonder) (?:wh\w+|how) \w"
    r"|(?:(?:can|could) you )?tell me (?:more )?about \w"
)
_CLOSED_QUESTION = re.compile(rf"{_AUXILIARY} (?!(?:it|that|this|he|she|they|the answer) )\w+ \w")
_HEDGE = re.compile(
    r"(?:(?:um+|uh+|hm+|maybe|perhaps|probably|but|i think(?: it(?:['’]?s| is| was))?|i guess"
    r"|(?:i )?(?:don['’]?t|do not) know|idk|dunno|no idea|(?:i['’]?m )?not sure"
    r"|(?:is|was|isn['’]?t|wasn['’]?t) (?:it|that|the answer)|(?:could|would|might) it be"
    r"|(?:what|how) about)[,.…:]*\s+){1,4}",
    re.IGNORECASE,
)


def matches_answer(message: str, question: Question, passage: Passage) -> bool:
    """Whether the message is the answer, or half of it and nothing else. Then it is no command."""
    answer = question.answer_text(passage)
    said, wanted = _main_words(message), _main_words(answer)
    keys = key_words(question, passage)
    return bool(said) and said <= wanted and (said == wanted or 2 * len(said & keys) >= len(keys))


def is_question(message: str) -> bool:
    return _is_open_question(message) or _is_closed_question(message)


def is_own_question(message: str, question: Question, passage: Passage) -> bool:
    """A guess put as a question, such as "is the canal 90 km long?", is a reply."""
    said = content_words(message[:_MAX_QUESTION_CHARACTERS])
    if _is_open_question(message):
        # "What is Paris?" names the answer and asks nothing more.
        answer = content_words(question.answer_text(passage))
        return not (said <= answer and holds_answer(message, question, passage))
    if not _is_closed_question(message):
        return False
    asked = content_words(question.standalone.text)
    is_guess = 2 * len(said & asked) > len(asked) or holds_answer(message, question, passage)
    return not (is_guess and isinstance(question.answer, Span))


def without_hedge(reply: str) -> str:
    """Of "is it Paris?", only "Paris" is judged."""
    reply = reply.strip()
    hedge = _HEDGE.match(reply)
    return reply[hedge.end() if hedge else 0 :].rstrip("? ") or reply


def _main_words(text: str) -> set[str]:
    return {lemma(word) for word in words(text) if word not in _ARTICLES}


def _is_open_question(message: str) -> bool:
    return bool(_OPEN_QUESTION.match(_after_lead_in(message)))


def _is_closed_question(message: str) -> bool:
    """Without its question mark, "Will Smith did" or "does not dissolve" would be one."""
    said = _after_lead_in(message)
    is_marked = message.rstrip().endswith("?") or re.match(r"(?:do|does|did) (?!not )", said)
    return bool(is_marked and _CLOSED_QUESTION.match(said))


def _after_lead_in(message: str) -> str:
    """Empty for a text, even one that opens with a question."""
    is_text = len(message) > _MAX_QUESTION_CHARACTERS or (
        is_long(message) and message.rstrip().endswith(".")
    )
    return "" if is_text else _LEAD_IN.sub("", plain(message), count=1)
