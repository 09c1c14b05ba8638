"""The turns whose question a model is trained or scored on."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rasa_cqg.asking.questions import Cue
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Turn

_WORD = re.compile(r"[$£€]?\w+(?:[.,:]\d+)*%?")


@dataclass(frozen=True)
class Target:
    dialogue: Dialogue
    index: int
    rationale: Span
    answer: Span
    answer_f1: float
    """How well `answer` matches what the person typed."""

    @property
    def turn(self) -> Turn:
        return self.dialogue.turns[self.index]

    def cue(self, *, with_rationale: bool, with_answer: bool) -> Cue:
        passage = self.dialogue.passage
        return Cue(
            passage=passage,
            history=self.dialogue.history(self.index),
            focus=passage.sentences_around(self.rationale),
            rationale=self.rationale if with_rationale else None,
            answer=self.answer if with_answer else None,
        )


def span_targets(dialogues: Iterable[Dialogue]) -> Iterator[Target]:
    """Turns with a rationale, whose answer is not yes, no or unknown."""
    for dialogue in dialogues:
        for index, turn in enumerate(dialogue.turns):
            if turn.rationale and not turn.verdict and _words(turn.answer) != ["unknown"]:
                answer, f1 = best_span(dialogue.passage.text, turn.rationale, turn.answer)
                yield Target(dialogue, index, turn.rationale, answer, f1)


def scored_targets(dialogues: Iterable[Dialogue]) -> list[Target]:
    """The CFNet-style protocol leaves out first turns, which have no history."""
    return [target for target in span_targets(dialogues) if target.index > 0]


def best_span(text: str, rationale: Span, answer: str) -> tuple[Span, float]:
    """The part of the rationale with the best token F1 against `answer`; all of it at F1 0."""
    wanted = Counter(_words(answer))
    words = list(_WORD.finditer(text, *rationale))
    best, best_f1 = rationale, 0.0
    for first, first_word in enumerate(words):
        if first_word.group().lower() not in wanted:
            continue
        left, shared = wanted.copy(), 0
        for size, word in enumerate(words[first:], start=1):
            if left[word.group().lower()] > 0:
                left[word.group().lower()] -= 1
                shared += 1
                if (f1 := 2 * shared / (size + wanted.total())) > best_f1:
                    best, best_f1 = Span(first_word.start(), word.end()), f1
    return best, best_f1


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
