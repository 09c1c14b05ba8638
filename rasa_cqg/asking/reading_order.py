"""The simplest focus: walk the text from its start to its end."""

from collections.abc import Sequence
from functools import lru_cache

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

_MIN_SENTENCE_WORDS = 4
# Shorter than this, a line with no closing punctuation is a heading.
_MIN_UNPUNCTUATED_WORDS = 8
_QUESTIONS_PER_SENTENCE = 2


@lru_cache(maxsize=64)
def askable_sentences(passage: Passage) -> list[Span]:
    return [sentence for sentence in passage.sentences if _is_statement(sentence.of(passage.text))]


def foci_in_reading_order(passage: Passage, asked: Sequence[Question], length: int) -> list[Span]:
    """The sentences to try next, best first, paced so that `length` questions reach the end."""
    sentences = askable_sentences(passage)
    if not asked:
        return sentences
    last, left = asked[-1].evidence, length - len(asked)
    ahead = [sentence for sentence in sentences if sentence.start >= last.end]
    if len(ahead) >= left:
        skipped = len(ahead) // left - 1
        return ahead[skipped:] + ahead[:skipped][::-1]
    # The text is running out, so the last sentence gets a second question.
    return [last, *ahead] if may_stay(asked) else ahead


def may_stay(asked: Sequence[Question]) -> bool:
    """Whether the last question's sentence can take another."""
    times = sum(question.evidence == asked[-1].evidence for question in asked)
    return 0 < times < _QUESTIONS_PER_SENTENCE


def _is_statement(sentence: str) -> bool:
    ending = sentence.rstrip("\"”’')]")[-1:]
    needed = _MIN_SENTENCE_WORDS if ending in {".", "!"} else _MIN_UNPUNCTUATED_WORDS
    tokens = sentence.split()
    is_prose = 2 * sum(map(str.isalpha, sentence)) > len(sentence)
    return ending != "?" and len(tokens) >= needed and is_prose
