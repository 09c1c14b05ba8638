"""Small, separate tests that a question must pass before it is asked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.answer_kinds import fits
from rasa_cqg.asking.questions import HISTORY_TURNS, Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words, lemma, words

_MAX_ANSWER_WORDS = 12
_MAX_SHARE_OF_EVIDENCE = 0.75
_MAX_QUESTION_WORDS = 20
# A question may take the noun for a pronoun from this far before its sentence.
_CHARACTERS_BEFORE = 300
_ANY_MEMBER = re.compile(r"Who (?:is|was) an? |\w+ (?:is|was) one ")
_DENIED = re.compile(rf"(?:{form.NEGATION.pattern})((?: \w+){{1,3}})")
_FIRST_PERSON = re.compile(r"\bI(?=['’]| [a-z])|\b(?:me|[Mm]y|[Ww]e|us|[Oo]ur)\b")
_POINTING = {"this", "these", "those", "him", "them"}
# A token that the engine cannot spell, or the blank of a cloze test.
_GAP = re.compile(r"<|\b_+\b")
_SPEAKER_OR_LABEL = re.compile(r"\w+(?: \w+){0,2}:\s")


@dataclass(frozen=True)
class Candidate:
    question: Question
    """In its full wording."""
    passage: Passage
    asked: Sequence[Question]
    """All earlier questions on this text, the latest last."""

    @property
    def answer(self) -> str:
        return self.question.answer_text(self.passage)

    @property
    def evidence(self) -> str:
        return self.question.evidence.of(self.passage.text)

    @property
    def leading_up(self) -> list[Question]:
        """The last turns that lead up to the evidence. A name from any other would be a guess."""
        turns, start = list[Question](), self.question.evidence.start
        for earlier in reversed(self.asked[-HISTORY_TURNS:]):
            if earlier.evidence.start > start or start - earlier.evidence.end > _CHARACTERS_BEFORE:
                break
            turns, start = [earlier, *turns], earlier.evidence.start
        return turns

    @property
    def has_a_span(self) -> bool:
        return isinstance(self.question.answer, Span)


def has_a_short_answer(candidate: Candidate) -> bool:
    limit = min(_MAX_ANSWER_WORDS, _MAX_SHARE_OF_EVIDENCE * len(words(candidate.evidence)))
    return bool(content_words(candidate.answer)) and len(words(candidate.answer)) <= limit


def has_an_answer_in_no_ones_voice(candidate: Candidate) -> bool:
    """A learner cannot be expected to reply "my wings"."""
    return not _FIRST_PERSON.search(candidate.answer)


def has_an_answer_that_names_things(candidate: Candidate) -> bool:
    """Not "to resolve these issues" or "gave him it"."""
    return _POINTING.isdisjoint(words(candidate.answer))


def has_a_whole_answer(candidate: Candidate) -> bool:
    """Not half of a bracket or a quotation, and not a speaker's label."""
    answer, span = candidate.answer, candidate.question.answer
    is_paired = answer.count("(") == answer.count(")") and answer.count("“") == answer.count("”")
    label = _SPEAKER_OR_LABEL.match(candidate.passage.text, *candidate.question.evidence)
    is_label = label and isinstance(span, Span) and span.start < label.end()
    return is_paired and answer.count('"') % 2 == 0 and not is_label


def has_a_new_answer(candidate: Candidate) -> bool:
    """Not an earlier answer, nor something that an earlier question has spelt out."""
    answer, place = content_words(candidate.answer), candidate.question.evidence
    if not candidate.has_a_span:
        return not any(earlier.evidence.overlaps(place) for earlier in candidate.asked)
    for earlier in candidate.asked:
        earlier_answer = content_words(earlier.answer_text(candidate.passage))
        if (
            answer & earlier_answer
            if earlier.evidence.overlaps(place)
            else answer == earlier_answer
        ):
            return False
        unsaid = answer - {"not", "never"} - content_words(earlier.standalone.text)
        if not unsaid or (earlier.evidence.overlaps(place) and 2 * len(unsaid) <= len(answer)):
            return False
    return True


def is_a_question(candidate: Candidate) -> bool:
    text = candidate.question.text
    is_shaped = form.asks_for_a_span(text) if candidate.has_a_span else form.is_yes_no(text)
    is_sized = 3 <= len(words(text)) <= _MAX_QUESTION_WORDS
    return is_shaped and is_sized and text.find("?") == len(text) - 1 and not _GAP.search(text)


def does_not_stutter(candidate: Candidate) -> bool:
    """A garbled question tends to say a word twice that its sentence says once."""
    asked, stated = (
        list(map(lemma, words(t))) for t in (candidate.question.text, candidate.evidence)
    )
    topic = form.topic_words(candidate.question.text)
    return all(asked.count(word) <= max(1, stated.count(word)) for word in topic)


def has_one_past_tense(candidate: Candidate) -> bool:
    """After "did", the verb that the text inflects must have its plain form: not "did Ann sold"."""
    asked, stated = words(candidate.question.text), words(candidate.evidence)
    after = asked[asked.index("did") + 1 :] if "did" in asked else []
    pasts = {word for word in stated if lemma(word) != word and not word.endswith(("s", "ing"))}
    return pasts.isdisjoint(after) or not set(map(lemma, pasts)).isdisjoint(after)


def stands_alone(candidate: Candidate) -> bool:
    text = candidate.question.text
    return not form.leans_on_a_pronoun(text) and not form.points_elsewhere(text)


def says_what_it_is_about(candidate: Candidate) -> bool:
    """Many answers fit "Who was a soldier?", and "Is there a raven?" tests nothing."""
    text = candidate.question.text
    shared = form.topic_words(text) & content_words(candidate.evidence)
    return len(shared) >= (1 if candidate.has_a_span else 3) and not _ANY_MEMBER.match(text)


def assumes_only_the_text(candidate: Candidate) -> bool:
    """Its words of substance are nearby or in the last turn. One, if not a name, may be new."""
    question, evidence = candidate.question, candidate.question.evidence
    nearby = candidate.passage.text[max(0, evidence.start - _CHARACTERS_BEFORE) : evidence.end]
    last_turn = " ".join(earlier.standalone.text for earlier in candidate.leading_up[-1:])
    unseen = form.topic_words(question.text) - content_words(f"{nearby} {last_turn}")
    # No reader checks a yes/no question, so it may reword nothing.
    return len(unseen) <= candidate.has_a_span and unseen.isdisjoint(form.names_in(question.text))


def keeps_the_sense_of_its_sentence(candidate: Candidate) -> bool:
    """A question that drops its sentence's "not" asks the opposite, unless its answer is no."""
    denied, question = _DENIED.search(candidate.evidence), candidate.question
    is_dropped = bool(denied and content_words(denied[1]) & content_words(question.text))
    is_dropped = is_dropped and not form.is_negated(question.text)
    if candidate.has_a_span:
        return not is_dropped
    return is_dropped == (question.answer == "no") and not form.is_negated(question.text)


def keeps_its_answer_hidden(candidate: Candidate) -> bool:
    answer = content_words(candidate.answer)
    return 2 * len(answer - content_words(candidate.question.text)) > len(answer)


def asks_for_its_kind_of_answer(candidate: Candidate) -> bool:
    return not candidate.has_a_span or fits(candidate.question.text, candidate.answer)


def has_new_wording(candidate: Candidate) -> bool:
    def gist(question: Question) -> tuple[list[str], set[str]]:
        return words(question.standalone.text)[:1], form.topic_words(question.standalone.text)

    return gist(candidate.question) not in map(gist, candidate.asked)


Check = Callable[[Candidate], bool]

# These need no wording, so they run before the engine spends time on an answer.
ANSWER_CHECKS: tuple[Check, ...] = (
    has_a_short_answer,
    has_a_whole_answer,
    has_an_answer_in_no_ones_voice,
    has_an_answer_that_names_things,
    has_a_new_answer,
)
CHECKS: tuple[Check, ...] = (
    *ANSWER_CHECKS,
    is_a_question,
    does_not_stutter,
    has_one_past_tense,
    stands_alone,
    says_what_it_is_about,
    assumes_only_the_text,
    keeps_the_sense_of_its_sentence,
    keeps_its_answer_hidden,
    asks_for_its_kind_of_answer,
    has_new_wording,
)


def passes(candidate: Candidate, checks: Sequence[Check] = CHECKS) -> bool:
    return all(check(candidate) for check in checks)
