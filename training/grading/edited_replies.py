"""Replies made by editing an answer, in ways that keep its sense or lose it."""

import random
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from rasa_cqg.asking.tagging import SPACY_MODEL
from rasa_cqg.grading.dates import MONTHS
from rasa_cqg.passages.words import content_words, words
from training.grading.coqa_replies import Asked
from training.grading.replies import Reply

_FULL_NAME = re.compile(r"[A-Z][a-z]{3,} [A-Z][a-z]+")
_POINT = re.compile(rf"(?i)(?:(?:in|on|at) )?((?:(?:{'|'.join(MONTHS)}) )?\d[\w ,:]{{0,12}})\.?")
_OPPOSITES = [
    pair.split("/")
    for pair in re.findall(
        r"\S+",
        """before/after inside/outside above/below over/under more/less most/least with/without
        first/last north/south east/west up/down to/from on/under in/behind for/against""",
    )
]


def name(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """Part of a person's name is right. With part of someone else's, it is wrong."""
    if not _is_person(turn):
        return
    first, last = turn.answer.split()
    names = [other.answer.split() for other in turn.others if _is_person(other)]
    if others := [pair for pair in names if {first, last}.isdisjoint(pair)]:
        other_first, other_last = rng.choice(others)
        short, full = rng.choice([first, last, last]), f"{first} {other_first} {last}"
        one, other = rng.sample([turn.answer, rng.choice([short, full])], 2)
        yield turn.reply(one, is_right=True, answer=other)
        mixed = rng.choice([f"{other_first} {last}", f"{first} {other_last}"])
        yield turn.reply(mixed, is_right=False)


def _is_person(turn: Asked) -> bool:
    return words(turn.question)[:1] == ["who"] and bool(_FULL_NAME.fullmatch(turn.answer))


def bound(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """A reply of "around 1984" gives 1984, and "before 1984" does not."""
    if not (found := _POINT.fullmatch(turn.answer)):
        return
    is_time = words(turn.question)[:1] == ["when"] or re.search("year|date", turn.question)
    if is_time:
        right, wrong = ["around", "it was", "back in"], ["before", "after", "long before"]
    else:
        right, wrong = ["about", "roughly", "exactly"], ["less than", "under", "far more than"]
    yield turn.reply(f"{rng.choice(right)} {found[1]}", is_right=True)
    yield turn.reply(f"{rng.choice([*wrong, *wrong, 'anything but'])} {found[1]}", is_right=False)


def opposite(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    said = turn.answer.lower().split()
    for word, other in (order for pair in _OPPOSITES for order in (pair, pair[::-1])):
        # "To" and "in" also do other jobs, so they count only in a place.
        is_plain = bool(content_words(word)) or words(turn.question)[:1] == ["where"]
        if word in said and is_plain and 1 < len(said) <= 6 and other not in said:
            swapped = " ".join(other if each == word else each for each in said)
            yield turn.reply(swapped, is_right=False)
            return


def shortened(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """A trailing detail can go. Where an act is asked for, its object alone is a fragment."""
    if not (root := _root(turn)):
        return
    details = [child for child in root.children if child.dep_ in ("prep", "relcl", "advcl", "acl")]
    objects = [child for child in root.children if child.dep_ in ("dobj", "nsubj")]
    has_object = any(child.dep_ == "dobj" for child in objects)
    if details and (root.pos_ == "NOUN" or has_object):
        dropped = set(rng.choice(details).subtree)
        kept = "".join(word.text_with_ws for word in root.doc if word not in dropped)
        is_enough = len(content_words(kept) - content_words(turn.question)) > 1
        if is_enough and _adds_to_question(turn, root.text):
            yield turn.reply(kept.strip(), is_right=True)
    if root.pos_ == "VERB" and root.lemma_ not in ("have", "get", "want"):
        objects += [word for detail in details for word in detail.children if word.dep_ == "pobj"]
        asks_for_an_act = re.search(r"\bhappen|\w \w.* (?:do|doing|decide)\b", turn.question)
        if objects and asks_for_an_act and _adds_to_question(turn, root.text):
            part = "".join(word.text_with_ws for word in rng.choice(objects).subtree)
            if content_words(part) and not any(word.pos_ == "VERB" for word in _parse(part)):
                yield turn.reply(part.strip(), is_right=False)


def changed(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """The answer with another main word, or with its subject and object exchanged."""
    if not (root := _root(turn)):
        return
    roles = {child.dep_: child for child in root.children if child.pos_ in ("NOUN", "PROPN")}
    if "nsubj" in roles and "dobj" in roles:
        one, other = roles["nsubj"], roles["dobj"]
        yield turn.reply(_with(root.doc, {one.i: other.text, other.i: one.text}), is_right=False)
        return
    target = roles["dobj"] if "dobj" in roles and rng.random() < 0.5 else root
    rivals = [
        word.text
        for other in turn.others[:6]
        for word in _parse(other.answer)
        if word.tag_ == target.tag_ and content_words(word.text) - turn.terms
    ]
    if rivals and target.pos_ in ("NOUN", "VERB", "ADJ"):
        yield turn.reply(_with(root.doc, {target.i: rng.choice(rivals)}), is_right=False)


def _with(parsed: Any, changes: dict[int, str]) -> str:
    return "".join(changes.get(word.i, word.text) + word.whitespace_ for word in parsed)


def _adds_to_question(turn: Asked, text: str) -> bool:
    return bool(content_words(text) - content_words(turn.question))


def _root(turn: Asked) -> Any:
    """The main word of an answer that is one phrase of a few words, or else None."""
    if not 2 <= len(turn.terms) <= 7 or re.search(r",|\b(?:and|or)\b", turn.answer):
        return None
    root, *more = [word for word in _parse(turn.answer) if word.dep_ == "ROOT"]
    return None if more else root


@cache
def _parse(text: str) -> Any:
    return _parser()(text)


@cache
def _parser() -> Any:
    import spacy  # Slow to import, and scoring does not need it.

    return spacy.load(SPACY_MODEL, exclude=["ner"])
