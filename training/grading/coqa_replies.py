"""Right and wrong replies derived from CoQA's training dialogues, which have one answer a turn.

The labels are assumed, so a few are off.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from rasa_cqg.asking.question_form import is_yes_no
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words, words
from training.corpora.dialogues import Dialogue
from training.grading.replies import Reply

_SHORT_RATIONALE_WORDS = 10
_SENTENCE_WORDS = 35
_MIN_QUESTION_OVERLAP = 0.5


@dataclass(frozen=True)
class Asked:
    """One turn that has a rationale."""

    dialogue: Dialogue
    turn_id: int
    question: str
    answer: str
    span: Span

    @property
    def rationale(self) -> str:
        return self.span.of(self.dialogue.passage.text)

    @property
    def sentence(self) -> str:
        passage = self.dialogue.passage
        return passage.sentences_around(self.span).of(passage.text)

    @cached_property
    def terms(self) -> set[str]:
        return content_words(self.answer)

    @property
    def is_open(self) -> bool:
        return words(self.answer)[:1] not in ([], ["yes"], ["no"], ["unknown"])

    @property
    def others(self) -> list["Asked"]:
        """The dialogue's open turns that have another answer."""
        return [
            other
            for other in turns_of(self.dialogue)
            if other.is_open and words(other.answer) != words(self.answer)
        ]

    def reply(self, text: str, *, is_right: bool, answer: str | None = None) -> Reply:
        # The bot's evidence is a sentence. In a user's file, it may be less.
        evidence = self.sentence if self.span.start % 2 else self.rationale
        label = Verdict.CORRECT if is_right else Verdict.INCORRECT
        return Reply(self.question, (answer or self.answer,), text, evidence, label)


Maker = Callable[[Asked, random.Random], Iterator[Reply]]


def turns_of(dialogue: Dialogue) -> list[Asked]:
    return [
        Asked(dialogue, turn.turn_id, turn.question, turn.answer, turn.rationale)
        for turn in dialogue.turns
        if turn.rationale and not turn.is_flagged
    ]


def repeated_stories(dialogues: list[Dialogue]) -> list[list[Dialogue]]:
    copies = defaultdict(list)
    for dialogue in dialogues:
        copies[dialogue.story_key].append(dialogue)
    return [story for story in copies.values() if len(story) > 1]


def second_answers(dialogues: list[Dialogue]) -> Iterator[Reply]:
    """Some stories were given out twice, so two people sometimes answered the same question."""
    for story in repeated_stories(dialogues):
        for first, second in permutations(map(turns_of, story), 2):
            for ours in first:
                theirs = _same_question(ours, second)
                if theirs and _same_question(theirs, first) is ours:
                    yield ours.reply(theirs.answer, is_right=True)


def _same_question(ours: Asked, turns: list[Asked]) -> Asked | None:
    def likeness(theirs: Asked) -> float:
        if not ours.span.overlaps(theirs.span) or not ours.is_open or not theirs.is_open:
            return 0
        one, other = content_words(ours.question), content_words(theirs.question)
        # "Who asked Ann?" and "Who did Bob ask?" are about one event, from its two ends.
        is_turned_round = (other - one) & ours.terms or (one - other) & theirs.terms
        if not one or is_turned_round or words(ours.question)[:1] != words(theirs.question)[:1]:
            return 0
        return len(one & other) / len(one | other)

    best = max(turns, key=likeness, default=None)
    return best if best and likeness(best) >= _MIN_QUESTION_OVERLAP else None


def rationale(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """A short rationale that holds the typed answer says the same, either way round."""
    if _is_short(turn) and turn.terms and turn.terms < content_words(turn.rationale):
        yield _either_way(turn, rng)


def rewording(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """The typed answer has words of its own. A name or a count comes from elsewhere, though."""
    own = turn.terms - content_words(f"{turn.rationale} {turn.question}")
    is_looked_up = re.search(r"\d| [A-Z]", turn.answer) or re.match(
        r"(?i)\W*(who|how many)", turn.question
    )
    is_elsewhere = own <= content_words(turn.dialogue.passage.text) and own == turn.terms
    if own and not is_looked_up and not is_elsewhere and not is_yes_no(turn.question):
        if _is_short(turn):
            yield _either_way(turn, rng)
        elif len(words(turn.rationale)) <= 2 * _SHORT_RATIONALE_WORDS:
            yield turn.reply(turn.rationale, is_right=True)


def _is_short(turn: Asked) -> bool:
    longest = max(_SHORT_RATIONALE_WORDS, 2 * len(words(turn.answer)))
    return len(words(turn.rationale)) <= longest and not is_yes_no(turn.question)


def _either_way(turn: Asked, rng: random.Random) -> Reply:
    if rng.random() < 0.5:
        return turn.reply(turn.rationale, is_right=True)
    return turn.reply(turn.answer, is_right=True, answer=turn.rationale)


def rest_of_rationale(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """Where the rationale is the answer, its words beside the typed one are a fragment."""
    before, found, after = turn.rationale.partition(turn.answer.rstrip("."))
    rest = rng.choice([before, after])
    is_new = content_words(rest) - content_words(turn.question) - turn.terms
    # A comma or a capital often marks another name for the same thing.
    if found and is_new and _is_short(turn) and not re.search(r"[,(]|\w [A-Z]", rest):
        yield turn.reply(rest.strip(), is_right=False, answer=turn.rationale)


def whole_sentence(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """The answer's sentence, as it stands or with another answer in that one's place."""
    answer, sentence = turn.answer.rstrip("."), turn.sentence
    if sentence.count(answer) != 1 or len(words(sentence)) > _SENTENCE_WORDS:
        return
    rivals = [other for other in _of_its_kind(turn) if other.terms.isdisjoint(turn.terms)]
    if rivals:
        is_right = rng.random() < 0.55
        text = sentence if is_right else sentence.replace(answer, rng.choice(rivals).answer)
        yield replace(turn.reply(text, is_right=is_right), evidence="")


def neighbour(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    near = [other for other in turn.others if abs(other.turn_id - turn.turn_id) == 1]
    for other in rng.sample(near, min(1, len(near))):
        yield turn.reply(other.answer, is_right=False)


def same_kind(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """The answer to a question that opens alike."""
    return _one_rival(turn, _of_its_kind(turn), rng)


def same_sentence(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    return _one_rival(turn, [other for other in turn.others if other.answer in turn.sentence], rng)


def shared_word(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """An answer from elsewhere in the text that has a word of this one."""
    elsewhere = [other for other in turn.others if not other.span.overlaps(turn.span)]
    return _one_rival(turn, [other for other in elsewhere if other.terms & turn.terms], rng)


def _of_its_kind(turn: Asked) -> list[Asked]:
    def opening(question: str) -> list[str]:
        plain = words(question)
        return plain[: 2 if plain[:1] in (["what"], ["how"]) else 1]

    return [other for other in turn.others if opening(other.question) == opening(turn.question)]


def _one_rival(turn: Asked, others: list[Asked], rng: random.Random) -> Iterator[Reply]:
    """An answer that holds the other whole is often the same thing again."""
    if rivals := [one for one in others if one.terms - turn.terms and turn.terms - one.terms]:
        yield turn.reply(rng.choice(rivals).answer, is_right=False)


def typed_answer(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """For learning what the evidence supports, where the answer is not shown."""
    if len(words(turn.rationale)) > len(words(turn.answer)) + 2:
        yield turn.reply(turn.answer, is_right=True)


def yes_or_no(turn: Asked, rng: random.Random) -> Iterator[Reply]:
    """A short rationale, against its own answer and the opposite. Another answer says neither."""
    answer = words(turn.answer)
    is_on_topic = content_words(turn.rationale) & content_words(turn.question)
    if answer in (["yes"], ["no"]) and len(words(turn.rationale)) <= 12 and is_on_topic:
        for word in ("yes", "no"):
            yield turn.reply(turn.rationale, is_right=[word] == answer, answer=word)
        for other in turn.others[:1] if rng.random() < 0.4 else []:
            yield turn.reply(other.answer, is_right=False, answer=rng.choice(["yes", "no"]))
