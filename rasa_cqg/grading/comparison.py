"""A reply beside one answer: what they share, what is missing and what was added."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rasa_cqg.grading.capitals import Capitals
from rasa_cqg.grading.phrases import MAX_CHARACTERS, Phrase, term_of
from rasa_cqg.grading.respelling import respelled

_SHORT_ANSWER_TERMS = 6
# A long question is mostly setting, and its last words say what is asked.
_QUESTION_WORDS = 24
_EVIDENCE_WORDS = 60
_NAME_WORDS = 3


@dataclass(frozen=True)
class Comparison:
    question: Phrase
    answer: Phrase
    reply: Phrase
    evidence: Phrase
    question_text: str
    capitals: Capitals
    also_right: frozenset[str] = frozenset()
    """The terms of all the question's answers."""

    @property
    def has_short_answer(self) -> bool:
        """A longer one is an explanation, where one word rarely decides."""
        return len(self.answer.terms) <= _SHORT_ANSWER_TERMS

    @cached_property
    def wants_a_name(self) -> bool:
        wanted = [word for word in self.answer.words if term_of(word) in self.wanted]
        return bool(wanted) and all(word in self.capitals.names for word in wanted)

    @cached_property
    def wanted(self) -> frozenset[str]:
        """The answer's terms, less those that the question gives away."""
        terms = frozenset(self.answer.terms)
        return terms.difference(self.question.terms) or terms

    @cached_property
    def shared(self) -> frozenset[str]:
        return self.wanted.intersection(self.reply.terms)

    @cached_property
    def missing(self) -> frozenset[str]:
        return self.wanted - self.shared

    @cached_property
    def added(self) -> frozenset[str]:
        """The reply's terms that come from neither the question nor an answer."""
        given = (self.answer.terms, self.question.terms, self.also_right)
        return frozenset(self.reply.terms).difference(*given)

    @property
    def quotes_evidence(self) -> bool:
        return f" {' '.join(self.reply.terms)} " in f" {' '.join(self.evidence.terms)} "

    @property
    def is_reordered(self) -> bool:
        said, wanted = (
            list(dict.fromkeys(term for term in phrase.terms if term in self.shared))
            for phrase in (self.reply, self.answer)
        )
        return said != wanted

    @cached_property
    def said(self) -> str:
        """The reply, for the entailment model."""
        is_name = self.wants_a_name and len(self.reply.words) <= _NAME_WORDS
        return self.exchange(self.capitals.restore(self.reply, as_name=is_name))

    @cached_property
    def expected(self) -> str:
        """The answer, for the entailment model."""
        return self.exchange(self.capitals.restore(self.answer))

    @cached_property
    def shown(self) -> str:
        """The evidence, for the entailment model."""
        return self.capitals.restore(Phrase(self.evidence.words[:_EVIDENCE_WORDS]))

    def exchange(self, response: str) -> str:
        """The question and a response to it, written as the entailment model knows sentences."""
        question = " ".join(self.question_text.split()[-_QUESTION_WORDS:]).rstrip("?.")
        return f"{question[:1].upper()}{question[1:]}? {response[:1].upper()}{response[1:]}."


def comparisons(
    question: str, references: Sequence[str], reply: str, evidence: str
) -> list[Comparison]:
    """One for each reference, with the closest first."""
    asked, shown = Phrase.read(question), Phrase.read(evidence)
    answers = [answer for answer in dict.fromkeys(map(Phrase.read, references)) if answer.words]
    right = frozenset(term for answer in answers for term in answer.terms)
    known = {*asked.words, *shown.words}
    # 05/07/1967 has two readings, and the learner gets the kinder one.
    readings = dict.fromkeys(Phrase.read(reply, day_first=first) for first in (False, True))
    capitals = Capitals.seen_in(question, evidence, *references)
    found = []
    for answer in answers:
        is_hedged = answer.without_hedges() != answer
        for reading in readings:
            said = respelled(reading if is_hedged else reading.without_hedges(), answer, known)
            found.append(
                Comparison(asked, answer, said, shown, question[-MAX_CHARACTERS:], capitals, right)
            )
    return sorted(found, key=lambda each: -len(each.shared) / (len(each.wanted) or 1))
