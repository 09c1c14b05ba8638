"""The clauses of a sentence that may give a reason or a method. The reader confirms them later."""

import re

from rasa_cqg.asking.questions import Kind
from rasa_cqg.passages.spans import Span

_CLAUSE = r"(?:[^,;:.!?()\"“”]|[.,](?=\d))+"
# After these, "to" completes the verb or leads to a place, and gives no purpose.
_TAKES_TO = re.compile(
    r"\b(?:ha(?:ve|s|d)|want|beg[aiu]n|start|tr[yi]|us[ei]|need|seem|continu|able|go|went|c[ao]m"
    r"|decid|refus|agree|fail|manag|plan|hop|like|up|according|how|what|is|was|are|were|be)"
    r"(?:e|s|es|ed|ing|ning)? $"
)
_SIGNS = {
    Kind.WHY: re.compile(
        r"\b(?:(?:because|so that|so as to|in order to|due to|owing to|thanks to|as a result of) "
        rf"|(?P<to>to )(?!(?:the|an?|his|her|their|its|him|them|it|be)\b)(?=[a-z]+ )){_CLAUSE}"
    ),
    Kind.HOW: re.compile(rf"\b(?:by \w+ing|by means of|through|via) {_CLAUSE}"),
}
KINDS = tuple(_SIGNS)


def clauses(text: str, sentence: Span, kind: Kind) -> list[Span]:
    found, start = [], sentence.start
    while clause := _SIGNS[kind].search(text, start, sentence.end):
        start = clause.start() + 1
        if not (
            clause.lastgroup == "to" and _TAKES_TO.search(text, sentence.start, clause.start())
        ):
            found.append(Span(*clause.span()).stripped(text))
            start = clause.end()
    return found
