"""Answering a question about a text of any length: find its best parts, and read only those."""

import math
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from rasa_cqg.asking.question_form import is_yes_no
from rasa_cqg.asking.reader import Reader
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words

# The reader runs at most this often, however long the text is.
_MAX_PARTS = 3
_MIN_CHANCE = 0.5
_MIN_SHARE_OF_QUESTION = 0.6


class Finding(NamedTuple):
    answer: Span | None
    """None for a yes-or-no question, which the reader cannot settle: `evidence` bears on it."""
    evidence: Span


class Answerer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def answer(self, question: str, passage: Passage) -> Finding | None:
        """None when the text does not say."""
        asked = content_words(question)
        if not (best := _best_sentences(asked, passage)):
            return None
        if is_yes_no(question) and not _holds_a_question_word(question):
            sentence = passage.sentences[best[0]]
            shared = asked & content_words(sentence.of(passage.text))
            is_close = len(shared) >= _MIN_SHARE_OF_QUESTION * len(asked)
            return Finding(None, sentence) if is_close else None
        # The reader learnt from questions with a capital and a question mark.
        worded = question.strip(" ?!.\n")
        worded = f"{worded[:1].upper()}{worded[1:]}?"
        readings = (self._reader.answer(worded, passage, _part(passage, index)) for index in best)
        # A part that matches better wins over a surer reading of one that matches less.
        found = next((r for r in readings if r and r.probability >= _MIN_CHANCE), None)
        return Finding(found.span, passage.sentences_around(found.span)) if found else None


def _holds_a_question_word(question: str) -> bool:
    """As "Do you know who built it?" does."""
    return not {"who", "what", "when", "where", "why", "how"}.isdisjoint(question.lower().split())


def _best_sentences(asked: set[str], passage: Passage) -> list[int]:
    """By the words that they share with the question, rare ones counting most."""
    index, weights = _sentences_by_word(passage), Counter[int]()
    for word in sorted(asked & index.keys()):
        rarity = round(100 * math.log(1 + len(passage.sentences) / len(index[word])))
        weights.update(dict.fromkeys(index[word], rarity))
    return [sentence for sentence, _ in weights.most_common(_MAX_PARTS)]


@lru_cache(maxsize=8)
def _sentences_by_word(passage: Passage) -> dict[str, list[int]]:
    index = defaultdict(list)
    for number, sentence in enumerate(passage.sentences):
        for word in content_words(sentence.of(passage.text)):
            index[word].append(number)
    return dict(index)


def _part(passage: Passage, index: int) -> Span:
    """With its neighbours, which hold what its pronouns mean and what follows from it."""
    sentences = passage.sentences[max(0, index - 1) : index + 2]
    return Span(sentences[0].start, sentences[-1].end)
