"""What to ask about next: a sentence, an answer in it, and perhaps a pattern."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking import reasons
from rasa_cqg.asking.answer_kinds import fits, is_a_count
from rasa_cqg.asking.questions import Answer, Kind, Plan, Question
from rasa_cqg.asking.reader import Reader
from rasa_cqg.asking.variety import wants_a_reason, wants_yes_no
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words

_ANSWERS_PER_FOCUS = 3
_MIN_ANSWER_CHANCE = 0.05
_MIN_CHANCE_OF_KIND = 0.05
# A rarer kind of question is looked for this many sentences ahead, when its turn has come.
_FOCI_SEARCHED = 3
# Of trying a "yes" in a turn. It makes "yes" about as common as "no".
_YES_CHANCE = 0.3
_NAMED_THING = re.compile(r"[Tt]he [A-Z]")
_PREPOSITION = re.compile(r"\b(?:[Ii]n|[Aa]t|[Oo]n|to|[Ff]rom|near) (?:the )?$")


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
        if plan.kind is Kind.HOW:
            for focus in foci:
                yield from _amounts(reader, passage, focus)
        return
    chance = random.Random(f"{plan.seed} {len(plan.earlier)} {len(asked)} {foci[:1]}")
    if plan.kind is Kind.ANY:
        yield from _for_variety(reader, passage, foci[:_FOCI_SEARCHED], asked, chance)

    def in_sentence(focus: Span) -> list[Aim]:
        found = reader.worth_asking(passage, focus, _ANSWERS_PER_FOCUS)
        found = [answer for answer in found if answer.probability >= _MIN_ANSWER_CHANCE]
        if plan.seed:
            found.sort(key=lambda answer: chance.expovariate(answer.probability))
        return [Aim(focus, answer.span, plan.kind.opening) for answer in found]

    nearest = [aim for focus in foci[:_FOCI_SEARCHED] for aim in in_sentence(focus)]
    if asked and not plan.standalone:
        nearest.sort(key=lambda aim: not _goes_on_from(asked[-1], aim, passage))
    yield from nearest
    for focus in foci[_FOCI_SEARCHED:]:
        yield from in_sentence(focus)


def _goes_on_from(last: Question, aim: Aim, passage: Passage) -> bool:
    """Whether the words before the answer, where its subject is, could mean the last topic."""
    start, end = aim.focus
    if isinstance(aim.answer, Span):
        end = aim.answer.start
    before = passage.text[start:end]
    topic = form.topic_words(" ".join(last.standalone.as_exchange(passage)))
    return bool(form.pronouns_in(before) or topic & content_words(before))


def _for_variety(
    reader: Reader,
    passage: Passage,
    foci: Sequence[Span],
    asked: Sequence[Question],
    chance: random.Random,
) -> Iterator[Aim]:
    if wants_a_reason(asked):
        for focus in foci:
            for kind in reasons.KINDS:
                yield from _of_kind(reader, passage, focus, kind)
    if wants_yes_no(asked):
        # A "no" is only reliable where the text itself denies something.
        if denials := [focus for focus in foci if form.is_negated(focus.of(passage.text))]:
            yield Aim(denials[0], "no")
        elif foci and chance.random() < _YES_CHANCE:
            yield Aim(foci[0], "yes")


def _of_kind(reader: Reader, passage: Passage, focus: Span, kind: Kind) -> Iterator[Aim]:
    if kind in reasons.KINDS:
        spans = reasons.clauses(passage.text, focus, kind)
    else:
        # Asked a bare "Where?", the reader points at a place if the sentence gives one.
        found = reader.answer(f"{kind.opening}?", passage, focus)
        spans = [found.span] if found and found.probability >= _MIN_CHANCE_OF_KIND else []
        spans += [
            span
            for span, *_ in reader.worth_asking(passage, focus, _ANSWERS_PER_FOCUS + 1)
            if _could_answer(kind, passage.text, span) and not any(map(span.overlaps, spans))
        ]
    for span in spans:
        answer = span.of(passage.text)
        if fits(kind.opening, answer) and not (kind is Kind.WHO and _NAMED_THING.match(answer)):
            yield Aim(focus, span, kind.opening)


def _amounts(reader: Reader, passage: Passage, focus: Span) -> Iterator[Aim]:
    """Few sentences give a method, so these make up the length of a "how" quiz."""
    for span, _ in reader.worth_asking(passage, focus, _ANSWERS_PER_FOCUS + 1):
        if is_a_count(span.of(passage.text)):
            yield Aim(focus, span, "How many")


def _could_answer(kind: Kind, text: str, span: Span) -> bool:
    has_preposition = bool(_PREPOSITION.search(text, max(0, span.start - 12), span.start))
    is_a_name = text[span.start].isupper() and not fits("When", span.of(text))
    return {
        Kind.WHO: is_a_name and not has_preposition,
        Kind.WHERE: is_a_name and has_preposition,
    }.get(kind, True)
