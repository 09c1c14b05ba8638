"""Replies from FairytaleQA (Xu et al.), where a second person answered some questions."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.words import content_words
from training.corpora.records import field
from training.grading.replies import Reply, read_rows


def read_fairytale_replies(paths: list[Path]) -> tuple[list[Reply], list[Reply]]:
    """Second answers, each with a wrong one from the same story; and words for feelings."""
    stories = [story for path in paths for story in read_rows(path, _questions)]
    rng = random.Random(0)
    feelings = [asked for story in stories for asked in story if _is_feeling(asked)]
    seconds = [reply for story in stories for reply in _second_answers(story, rng)]
    return seconds, list(_feelings(feelings, rng))


def _questions(story: Any) -> list[dict[str, str]]:
    names = ("question", "attribute1", *(f"answer{number}" for number in range(1, 7)))
    return [
        {name: field(asked, name, str).strip() for name in names}
        for asked in field(story, "questions", list)
    ]


def _is_feeling(asked: dict[str, str]) -> bool:
    return asked["attribute1"] == "feeling" and len(asked["answer1"].split()) <= 2


def _second_answers(story: list[dict[str, str]], rng: random.Random) -> Iterator[Reply]:
    """Answers 1 to 3 are one person's, and 4 to 6 another's."""
    for asked in story:
        # Where someone gave several, they are often different things that are each right.
        if asked["answer4"] and not (asked["answer2"] or asked["answer5"] or _is_feeling(asked)):
            yield _reply(asked, asked["answer4"], Verdict.CORRECT)
            terms = content_words(asked["answer1"])
            rivals = [
                other["answer1"]
                for other in story
                if other["attribute1"] == asked["attribute1"]
                and 2 * len(content_words(other["answer1"]) & terms) < len(terms)
            ]
            if rivals:
                yield _reply(asked, rng.choice(rivals), Verdict.INCORRECT)


def _feelings(questions: list[dict[str, str]], rng: random.Random) -> Iterator[Reply]:
    """Two words are alike if they were given together twice, and unlike if they never were."""
    together: dict[frozenset[str], int] = defaultdict(int)
    given = [
        sorted({text.lower().rstrip(".") for name, text in asked.items() if "answer" in name})
        for asked in questions
    ]
    for answers in given:
        for pair in {frozenset((one, other)) for one in answers for other in answers}:
            together[pair] += 1
    for asked, answers in zip(questions, given, strict=True):
        first = asked["answer1"].lower().rstrip(".")
        alike = [one for one in answers if one not in ("", first)]
        alike = [one for one in alike if together[frozenset((first, one))] > 1]
        unlike = [one for one in rng.choice(given) if one and not together[frozenset((first, one))]]
        if alike and unlike:
            yield _reply(asked, rng.choice(alike), Verdict.CORRECT)
            yield _reply(asked, rng.choice(unlike), Verdict.INCORRECT)


def _reply(asked: dict[str, str], text: str, label: Verdict) -> Reply:
    return Reply(asked["question"], (asked["answer1"],), text, "", label)
