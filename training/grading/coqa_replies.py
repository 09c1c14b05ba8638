"""Right and wrong replies derived from CoQA's training dialogues, which have one answer a turn.

The labels are assumed, so a few are off.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product

from rasa_cqg.asking.question_form import is_yes_no
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.words import content_words, words
from training.corpora.dialogues import Dialogue, Turn
from training.grading.replies import Reply

# Lengths of rationales, in words.
SHORT, LONG = range(10), range(10, 25)
_MIN_QUESTION_OVERLAP = 0.5
_FULL_NAME = re.compile(r"[A-Z][a-z]{3,} [A-Z][a-z]+")


def second_answers(dialogues: list[Dialogue]) -> Iterator[Reply]:
    """Some stories were given out twice, so two people sometimes answered the same question."""
    copies = defaultdict(list)
    for dialogue in dialogues:
        copies[dialogue.story_key].append(dialogue)
    for story in copies.values():
        for first, second in permutations(story, 2):
            for ours, theirs in product(_open_turns(first), _open_turns(second)):
                if _is_same_question(ours, theirs):
                    yield _reply(first, ours, theirs.answer, Verdict.CORRECT)


def rationale_replies(dialogues: list[Dialogue], lengths: range) -> Iterator[Reply]:
    """A rationale of about the typed answer's length says the same, in the text's words."""
    for dialogue in dialogues:
        for turn in _open_turns(dialogue):
            rationale = _evidence(dialogue, turn)
            length = len(words(rationale))
            is_close = length <= max(SHORT.stop - 1, 3 * len(words(turn.answer)))
            if length in lengths and is_close and not is_yes_no(turn.question):
                yield _reply(dialogue, turn, rationale, Verdict.CORRECT)
                # As the bot has it: the answer is a span, and the reply is typed.
                yield Reply(turn.question, (rationale,), turn.answer, rationale, Verdict.CORRECT)


def neighbours_answers(dialogues: list[Dialogue], rng: random.Random) -> Iterator[Reply]:
    for dialogue in dialogues:
        turns = _open_turns(dialogue)
        for index, turn in enumerate(turns):
            others = turns[max(index - 1, 0) : index] + turns[index + 1 : index + 2]
            if others and words((other := rng.choice(others)).answer) != words(turn.answer):
                yield _reply(dialogue, turn, other.answer, Verdict.INCORRECT)


def name_replies(dialogues: list[Dialogue], rng: random.Random) -> Iterator[Reply]:
    """A person's surname is right. With someone else's first or last name, it is wrong."""
    named = [
        (dialogue, turn, turn.answer.split())
        for dialogue in dialogues
        for turn in _open_turns(dialogue)
        if words(turn.question)[:1] == ["who"] and _FULL_NAME.fullmatch(turn.answer)
    ]
    for dialogue, turn, (first, last) in named:
        other_first, other_last = rng.choice(named)[2]
        if other_first != first and other_last != last:
            yield _reply(dialogue, turn, last, Verdict.CORRECT)
            mixed = rng.choice([f"{other_first} {last}", f"{first} {other_last}"])
            yield _reply(dialogue, turn, mixed, Verdict.INCORRECT)


def _open_turns(dialogue: Dialogue) -> list[Turn]:
    return [
        turn
        for turn in dialogue.turns
        if turn.rationale
        and not turn.is_flagged
        and words(turn.answer)[:1] not in ([], ["yes"], ["no"], ["unknown"])
    ]


def _is_same_question(ours: Turn, theirs: Turn) -> bool:
    if not ours.rationale or not theirs.rationale:
        return False
    if ours.rationale.end <= theirs.rationale.start or theirs.rationale.end <= ours.rationale.start:
        return False
    one, other = content_words(ours.question), content_words(theirs.question)
    if not one or words(ours.question)[:1] != words(theirs.question)[:1]:
        return False
    return len(one & other) >= _MIN_QUESTION_OVERLAP * len(one | other)


def _evidence(dialogue: Dialogue, turn: Turn) -> str:
    return turn.rationale.of(dialogue.passage.text) if turn.rationale else ""


def _reply(dialogue: Dialogue, turn: Turn, text: str, label: Verdict) -> Reply:
    return Reply(turn.question, (turn.answer,), text, _evidence(dialogue, turn), label)
