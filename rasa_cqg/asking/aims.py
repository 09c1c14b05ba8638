"""What to ask about next: a sentence, an answer in it, and perhaps a pattern."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import Answer, Kind, Plan, Question
from rasa_cqg.asking.reader import Reader
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

_ANSWERS_PER_FOCUS = 3
_MIN_ANSWER_CHANCE = 0.05
_MIN_CHANCE_OF_KIND = 0.5
# A rarer kind of question is looked for this many sentences ahead, when its turn has come.
_FOCI_SEARCHED = 3
_TURNS_BETWEEN_REASONS = 3
_TURNS_PER_YES_NO = 8

# Only a sentence with one of these is worth the reader's time.
_SIGNS = {
    Kind.WHY: re.compile(
        r"\b(?:because|so that|so as|in order|due to|owing to|thanks to|as a result of|since"
        r"|(?:\w+s|\w+ed|\w+ly|it|them|him|her),? to (?!the|an? |his|her|their|its|be )[a-z]+ )"
    ),
    Kind.HOW: re.compile(r"\b(?:by \w+ing|by means of|through|using|via)\b"),
}


class Aim(NamedTuple):
    focus: Span
    answer: Answer
    opening: str = ""


def aims(
    reader: Reader, passage: Passage, foci: Sequence[Span], asked: Sequence[Question], plan: Plan
) -> Iterator[Aim]:
    """Best first. Left alone, an engine would ask little but "what", so other kinds get turns."""
    if plan.kind not in {Kind.ANY, Kind.WHAT}:
        for focus in foci:
            yield from _of_kind(reader, passage, focus, plan.kind)
        return
    chance = random.Random(f"{plan.seed} {len(plan.earlier)} {len(asked)} {foci[:1]}")
    if plan.kind is Kind.ANY:
        yield from _for_variety(reader, passage, foci[:_FOCI_SEARCHED], asked, chance)
    for focus in foci:
        found = reader.worth_asking(passage, focus, _ANSWERS_PER_FOCUS)
        found = [answer for answer in found if answer.probability >= _MIN_ANSWER_CHANCE]
        if plan.seed:
            found.sort(key=lambda answer: chance.expovariate(answer.probability))
        yield from (Aim(focus, answer.span, plan.kind.opening) for answer in found)


def _for_variety(
    reader: Reader,
    passage: Passage,
    foci: Sequence[Span],
    asked: Sequence[Question],
    chance: random.Random,
) -> Iterator[Aim]:
    if asked and not any(form.asks_for_a_reason(q.text) for q in asked[-_TURNS_BETWEEN_REASONS:]):
        for focus in foci:
            for kind, sign in _SIGNS.items():
                if sign.search(passage.text, *focus):
                    yield from _of_kind(reader, passage, focus, kind)
    recent = asked[1 - _TURNS_PER_YES_NO :]
    if len(asked) >= 3 and all(isinstance(question.answer, Span) for question in recent):
        # Drawn before any wording is tried, so that "yes", the easier to write, is no likelier.
        verdict: Literal["yes", "no"] = "yes" if chance.random() < 0.4 else "no"
        yield from (Aim(focus, verdict) for focus in foci[:1])


def _of_kind(reader: Reader, passage: Passage, focus: Span, kind: Kind) -> Iterator[Aim]:
    # Asked a bare "Why?", the reader points at a reason if the sentence gives one.
    answer = reader.answer(f"{kind.opening}?", passage, focus)
    if answer and answer.probability >= _MIN_CHANCE_OF_KIND:
        yield Aim(focus, answer.span, kind.opening)
