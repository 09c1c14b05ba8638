"""Lehnert's conceptual classes, labelled by templates."""

import re

from training.pattern.question_words import words_of

_VERB = (
    r"(?:(?:is|are|was|were|do|does|did|has|have|had|could|would|should|might|must)(?:n'?t)?"
    r"|am|can|can'?t|cannot|will|won'?t|shall|may)\b"
)
# CoQA's askers often lead in: "and why?", "for how long?", "since when?".
_LEAD_IN = r"^(?:(?:and|but|so|then|about|at|by|for|from|in|of|on|since|to|until|with) )*"

# The first that fits wins, so "do you think" is a judgement rather than a verification.
_TEMPLATES = {
    "judgemental": r"\byour?\b",
    "causal": rf"{_LEAD_IN}(?:why|how come|what happen\w* .*\b(?:after|before))\b"
    r"|^what happen\w* (?:after|before)|^(?:for )?what\b.*\b(?:cause[ds]?|reasons?|purposes?)\b",
    "verification": _LEAD_IN + _VERB,
    "quantification": r"\bhow (?:many|much|long|old|far|often|big|large|small|tall|high|deep|wide"
    r"|heavy|fast|soon)\b",
    "instrumental": rf"{_LEAD_IN}how(?:'s\b|'d\b| {_VERB}|$)",
    "specific completion": rf"{_LEAD_IN}(?:where|when|who|whom|whose)\b",
    "general completion": r"",
}
CLASSES = tuple(_TEMPLATES)


def label(question: str) -> str:
    words = " ".join(words_of(question))
    return next(name for name, template in _TEMPLATES.items() if re.search(template, words))
