"""Judging a reply by the words that it shares with the answer."""

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, words

_MIN_SHARE_OF_ANSWER = 0.5
# More words than this beside the answer's and the question's make a list of guesses.
_MAX_OTHER_WORDS = 4
_NEGATIONS = frozenset({"no", "not", "never", "t"})


def is_right(reply: str, question: Question, passage: Passage) -> bool:
    answer = question.answer_text(passage)
    if words(reply) == words(answer):
        return True
    asked = content_words(question.text)
    said, wanted = content_words(reply), content_words(answer)
    wanted = wanted - asked or wanted
    shared, other = said & wanted, said - wanted - asked
    if not shared or other & _NEGATIONS:
        return False
    if shared == wanted:
        return len(other) <= _MAX_OTHER_WORDS
    # Part of the answer will do, unless a number is off or other words replace the rest.
    has_numbers = all(word in said for word in wanted if word[0].isdigit())
    is_enough = len(shared) >= _MIN_SHARE_OF_ANSWER * len(wanted)
    return has_numbers and is_enough and len(other) < len(shared)
