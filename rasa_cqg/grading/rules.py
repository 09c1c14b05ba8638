"""What words alone can settle. Each rule gives a verdict, or None to leave it to the next."""

from collections.abc import Callable
from itertools import pairwise

from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.dates import MONTHS, WEEKDAYS
from rasa_cqg.grading.phrases import NEGATIONS, is_number
from rasa_cqg.grading.units import amounts, is_same_amount
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.words import content_words

Rule = Callable[[Comparison], Verdict | None]

_GUESS_TERMS = 3
_LINKING_WORDS = frozenset({"is", "are", "was", "were", "who", "which", "by"})
_BOUNDS = content_words("more less fewer over under")  # "50 or more" is one answer.
# Things of which naming one rules out the others.
_EXCLUSIVE_KINDS: list[Callable[[str], bool]] = [
    is_number,
    MONTHS.__contains__,
    WEEKDAYS.__contains__,
    ("am", "pm").__contains__,
]


def same_words(case: Comparison) -> Verdict | None:
    said, wanted = (
        phrase.without_articles() or list(phrase.words) for phrase in (case.reply, case.answer)
    )
    return Verdict.CORRECT if said == wanted else None


def question_repeated(case: Comparison) -> Verdict | None:
    is_echo = case.reply.terms == case.question.terms != case.answer.terms
    return Verdict.INCORRECT if is_echo and case.reply.terms else None


def nothing_said(case: Comparison) -> Verdict | None:
    """No words, or only small ones. Those can still give an answer such as "him" or "The Who"."""
    if case.reply.terms:
        return None
    could_match = not case.answer.terms and set(case.reply.words) & set(case.answer.words)
    return None if could_match else Verdict.INCORRECT


def nothing_new(case: Comparison) -> Verdict | None:
    """Only the question's words, where it offers no choice."""
    is_new = case.shared or case.added or not case.wanted or "or" in case.question.words
    # "Allen Klein" answers "Who founded Allen Klein & Co.?", if the answer is mostly that name.
    is_new = is_new or 2 * len(set(case.answer.terms) & set(case.reply.terms)) > len(
        case.answer.terms
    )
    return None if is_new else Verdict.INCORRECT


def either_or(case: Comparison) -> Verdict | None:
    choices = [set(part.terms) & (case.added | case.wanted) for part in case.reply.split("or")]
    choices = [terms for terms in choices if not terms <= _BOUNDS]
    if len(choices) < 2 or "or" in case.answer.words or _is_quoted_sentence(case):
        return None
    # In a long sentence, "or" belongs to some detail.
    is_bare = all(len(terms - case.wanted) <= _GUESS_TERMS for terms in choices)
    has_rival = any(terms.isdisjoint(case.wanted) for terms in choices)
    return Verdict.INCORRECT if is_bare and has_rival else None


def _is_quoted_sentence(case: Comparison) -> bool:
    return case.quotes_evidence and len(case.reply.terms) > _GUESS_TERMS + 1


def list_of_guesses(case: Comparison) -> Verdict | None:
    # Commas in a sentence, or in the evidence's own words, set off details.
    if case.quotes_evidence or not _LINKING_WORDS.isdisjoint(case.reply.words[2:]):
        return None
    parts = [set(part.terms) for part in case.reply.split(",", "and")]
    is_bare = all(len(terms - case.wanted) <= _GUESS_TERMS for terms in parts)
    rivals = sum(terms.isdisjoint(case.wanted) and terms <= case.added for terms in parts)
    # "Agra, Uttar Pradesh, India" is one place, and "Monday, May 5, 1980" one day.
    is_nested = not {"where", "when"}.isdisjoint(case.question.words) and len(parts) <= 3
    return Verdict.INCORRECT if case.shared and is_bare and rivals > 1 and not is_nested else None


def another_name_too(case: Comparison) -> Verdict | None:
    """As in "Tom and Anna", where the evidence names both and only Tom is right."""
    parts = case.reply.split("and")
    if len(parts) < 2 or not case.wants_a_name or "and" in case.answer.words:
        return None
    rivals = case.added.intersection(case.evidence.terms, case.capitals.names)
    return Verdict.INCORRECT if any(rivals.issuperset(part.terms) for part in parts) else None


def other_number_or_date(case: Comparison) -> Verdict | None:
    """A near number is not a typo, and no model is asked about it."""
    if any(map(is_number, case.shared)) and len(case.added) > _GUESS_TERMS + 1:
        return None  # A long reply has the answer's number, and others about something else.
    said, wanted = set(case.reply.words), set(case.answer.words)
    missing, added = wanted - said, said - wanted - set(case.question.words)
    if any(any(map(is_kind, missing)) and any(map(is_kind, added)) for is_kind in _EXCLUSIVE_KINDS):
        return Verdict.INCORRECT
    return None


def several_numbers(case: Comparison) -> Verdict | None:
    """As in "1983 1984 1985", where one number is wanted."""
    said = [word for word in case.reply.terms if word in case.added | case.wanted]
    is_one_number = sum(map(is_number, case.answer.terms)) == 1 and not case.missing
    is_series = len(set(said)) > 1 and all(map(is_number, said)) and "of" not in case.reply.words
    return Verdict.INCORRECT if is_one_number and is_series else None


def other_amount(case: Comparison) -> Verdict | None:
    said = amounts(case.reply.words)
    for wanted in amounts(case.answer.words):
        rivals = [one for one in said if one.value == wanted.value or one.unit == wanted.unit]
        if rivals and not any(is_same_amount(rival, wanted) for rival in rivals):
            return Verdict.INCORRECT
    return None


def negation_flipped(case: Comparison) -> Verdict | None:
    """The answer's own words, with a negation put in or taken out."""
    if case.reply.is_negated == case.answer.is_negated:
        return None
    negated = case.reply if case.reply.is_negated else case.answer
    denied = {after for word, after in pairwise(negated.terms) if word in NEGATIONS}
    # "What could he not do?" has the same answer with the negation or without.
    asks_what_not = case.question.is_negated and "what" in case.question.words
    is_flipped = not denied.isdisjoint(case.shared) and not asks_what_not
    return Verdict.INCORRECT if is_flipped and case.added <= NEGATIONS else None


def same_terms(case: Comparison) -> Verdict | None:
    """Order matters: "the dog bit the man" is not "the man bit the dog"."""
    is_in_order = not case.is_reordered or not case.wanted.isdisjoint(MONTHS)
    is_same = case.wanted and not case.missing and not case.added and is_in_order
    is_same = is_same and case.reply.is_negated == case.answer.is_negated
    return Verdict.CORRECT if is_same else None


_FOR_ANY_ANSWER: list[Rule] = [same_words, nothing_said, question_repeated]
_FOR_SHORT_ANSWERS: list[Rule] = [
    nothing_new,
    either_or,
    list_of_guesses,
    another_name_too,
    other_number_or_date,
    several_numbers,
    other_amount,
    negation_flipped,
    same_terms,
]


def by_rules(case: Comparison) -> Verdict | None:
    rules = _FOR_ANY_ANSWER + (_FOR_SHORT_ANSWERS if case.has_short_answer else [])
    return next((verdict for rule in rules if (verdict := rule(case))), None)
