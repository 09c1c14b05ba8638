"""Judging a reply by the words that it shares with the answer."""

from collections.abc import Sequence

from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.words import content_words, words

_MAX_OTHER_WORDS = 4
_NEGATIONS = frozenset({"no", "not", "never", "t"})


class Grader:
    @classmethod
    def load(cls) -> "Grader":
        return cls()

    def grade(
        self, question: str, references: Sequence[str], reply: str, evidence: str = ""
    ) -> Verdict:
        """The best verdict that any of `references` gives the reply."""
        verdicts = {_compare(question, reference, reply) for reference in references}
        return next((verdict for verdict in Verdict if verdict in verdicts), Verdict.INCORRECT)


def _compare(question: str, reference: str, reply: str) -> Verdict:
    if words(reply) and words(reply) == words(reference):
        return Verdict.CORRECT
    asked = content_words(question)
    said, wanted = content_words(reply), content_words(reference)
    wanted = wanted - asked or wanted
    shared, other = said & wanted, said - wanted - asked
    if not shared or other & _NEGATIONS or len(other) > _MAX_OTHER_WORDS:
        return Verdict.INCORRECT
    if shared == wanted:
        return Verdict.CORRECT
    if other:
        return Verdict.INCORRECT
    return Verdict.PARTIAL if "and" in words(reference) else Verdict.CORRECT
