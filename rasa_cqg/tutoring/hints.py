"""Help in steps: where to look, the sentence with a gap, and the shape of the answer."""

import re

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.secrecy import BLANK, WORD, masked
from rasa_cqg.tutoring.state import Item, Record
from rasa_cqg.tutoring.steps import Say, Step, saying

PLACE_STEP, GAP_STEP = 1, 2
_OPENING_WORDS = 5
# A shorter word would be given away by its first letter.
_MIN_LETTERS = 3


def next_hint(item: Item, passage: Passage) -> Step:
    steps = hints_for(item.question, passage)
    if item.hints >= len(steps):
        return saying(Say("no_more_hints" if steps else "no_hints"))
    return Step(Record(hints=item.hints + 1), [steps[item.hints]])


def hints_for(question: Question, passage: Passage) -> list[Say]:
    """A yes or no has only the first, since its sentence would settle it.

    A teacher's own words leave no gap in the text, and may have no place in it.
    """
    steps = place_to_look(question, passage)
    if question.answer_place:
        steps.append(Say("hint_gap", {"sentence": masked(question.evidence, question, passage)}))
    if isinstance(question.answer, Span):
        shape = WORD.sub(_outline, question.answer_text(passage))
        steps.append(Say("hint_shape", {"shape": shape}))
    return steps


def place_to_look(question: Question, passage: Passage) -> list[Say]:
    if question.evidence.is_empty:
        return []
    start = question.evidence.start
    breaks = [found.end() for found in re.finditer(r"\n\n", passage.text[:start])]
    paragraph_start = breaks[-1] if breaks else 0
    place: dict[str, object] = {
        "paragraph": len(breaks) + 1,
        "sentence": sum(paragraph_start <= found.start <= start for found in passage.sentences),
    }
    sentence = (masked(question.evidence, question, passage) or "").split()
    opening = " ".join(sentence[: min(_OPENING_WORDS, len(sentence) // 2)]).partition(BLANK)[0]
    if len(opening.split()) < 2:
        return [Say("place", place)]
    return [Say("place_and_opening", place | {"opening": opening.rstrip(' ,;:$£€(“"')})]


def _outline(word: re.Match[str]) -> str:
    """A number keeps no digit, since "5_,___" is as good as the answer."""
    kept = 1 if word[0].isalpha() and len(word[0]) >= _MIN_LETTERS else 0
    return word[0][:kept] + re.sub(r"\w", "_", word[0][kept:])
