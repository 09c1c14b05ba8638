"""Small, separate tests that a question must pass before it is asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, words

_MAX_ANSWER_WORDS = 12
_MAX_SHARE_OF_EVIDENCE = 0.75
_PRONOUNS = frozenset({"he", "him", "his", "she", "her", "it", "its", "they", "them", "their"})


@dataclass(frozen=True)
class Candidate:
    question: Question
    passage: Passage
    asked: Sequence[Question]

    @property
    def answer(self) -> str:
        return self.question.answer_text(self.passage)


def is_a_question(candidate: Candidate) -> bool:
    text = candidate.question.text
    return len(words(text)) >= 3 and text.find("?") == len(text) - 1 and "<" not in text


def has_a_short_answer(candidate: Candidate) -> bool:
    evidence = words(candidate.question.evidence.of(candidate.passage.text))
    limit = min(_MAX_ANSWER_WORDS, _MAX_SHARE_OF_EVIDENCE * len(evidence))
    return bool(content_words(candidate.answer)) and len(words(candidate.answer)) <= limit


def keeps_its_answer_hidden(candidate: Candidate) -> bool:
    answer = content_words(candidate.answer)
    return 2 * len(answer - content_words(candidate.question.text)) > len(answer)


def has_a_new_answer(candidate: Candidate) -> bool:
    answer = content_words(candidate.answer)
    for earlier in candidate.asked:
        earlier_answer = content_words(earlier.answer_text(candidate.passage))
        same_place = earlier.evidence.overlaps(candidate.question.evidence)
        if answer & earlier_answer if same_place else answer == earlier_answer:
            return False
    return True


def has_new_wording(candidate: Candidate) -> bool:
    return all(words(candidate.question.text) != words(earlier.text) for earlier in candidate.asked)


def opens_without_a_pronoun(candidate: Candidate) -> bool:
    """A first question has no earlier turn for a pronoun to point to."""
    return bool(candidate.asked) or _PRONOUNS.isdisjoint(words(candidate.question.text)[:4])


Check = Callable[[Candidate], bool]

# These need no wording, so they run before the engine spends time on an answer.
ANSWER_CHECKS: tuple[Check, ...] = (has_a_short_answer, has_a_new_answer)
CHECKS: tuple[Check, ...] = (
    *ANSWER_CHECKS,
    is_a_question,
    keeps_its_answer_hidden,
    has_new_wording,
    opens_without_a_pronoun,
)
