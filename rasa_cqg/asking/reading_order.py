"""The simplest focus: walk the text from its start to its end."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.blocks import CELL_SEPARATOR
from rasa_cqg.passages.line_shapes import MAX_HEADING_WORDS, ending, is_unpunctuated
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

_MIN_SENTENCE_WORDS = 3
# For a line that ends in a colon or the like.
_MIN_LEAD_IN_WORDS = 8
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
    return bool(asked) and asked[-1].evidence in with_room_for_another(asked)


def with_room_for_another(asked: Sequence[Question]) -> list[Span]:
    """The sentences that have had a question and can take another, the latest first."""
    times = Counter(question.evidence for question in reversed(asked))
    return [sentence for sentence in times if times[sentence] < _QUESTIONS_PER_SENTENCE]


def _is_statement(sentence: str) -> bool:
    tokens, last = sentence.split(), ending(sentence)
    if is_unpunctuated(sentence):
        # Cleaning ends every shorter fact with a full stop, so this is a heading.
        needed = MAX_HEADING_WORDS + 1
    else:
        needed = _MIN_SENTENCE_WORDS if last in {".", "!"} else _MIN_LEAD_IN_WORDS
    has_letters = 2 * sum(map(str.isalpha, sentence)) > len(sentence)
    is_prose = has_letters or 2 * sum(map(str.isalpha, tokens)) > len(tokens)
    return last != "?" and len(tokens) >= needed and is_prose and CELL_SEPARATOR not in sentence
