"""Answers that list several things, all of which are wanted."""

from collections.abc import Callable
from dataclasses import replace

from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.phrases import Phrase
from rasa_cqg.grading.verdicts import Verdict

_ITEM_TERMS = 4
_MAX_ITEMS = 8
# After one of these, a comma or an "and" belongs to a detail.
_CLAUSE_WORDS = frozenset({"which", "who", "including", "such"})
_JOINERS = (",", "and", "or", "plus")


def listed_items(case: Comparison) -> list[Phrase]:
    """The items that the question does not give away. Empty unless the answer is a list."""
    if not _CLAUSE_WORDS.isdisjoint(case.answer.words):
        return []
    items = case.answer.split(*_JOINERS)
    # Commas alone also part a town from its state, a day from its year, and clauses.
    is_joined = len(case.answer.split("and", "or")) > 1 or (
        len(items) > 2
        and "where" not in case.question.words
        and all(len(item.words) <= 2 for item in items)
    )
    items = [item for item in items if case.wanted.intersection(item.terms)]
    is_list = is_joined and 1 < len(items) <= _MAX_ITEMS
    return items if is_list and all(len(item.terms) <= _ITEM_TERMS for item in items) else []


def grade_list(
    case: Comparison, items: list[Phrase], is_right: Callable[[Comparison], bool]
) -> Verdict | None:
    """None for a reply that is a sentence with more to say, which is judged as a whole."""
    parts = [
        part for part in case.reply.split(*_JOINERS) if set(part.terms) & (case.added | case.wanted)
    ]
    if len(parts) > _MAX_ITEMS or len(case.added) > 2 * _ITEM_TERMS:
        return None
    if case.reply.is_negated != case.answer.is_negated:
        return None
    unnamed, strays = list(items), 0
    for part in parts:
        named = [item for item in items if _is_in(item, part, case)]
        if not named:
            # Another wording can stand for one item only, so that "red light" is not also blue.
            by_overlap = sorted(unnamed, key=lambda item: -len(set(item.terms) & set(part.terms)))
            pairs = (
                replace(case, answer=item, reply=part, also_right=frozenset())
                for item in by_overlap[:3]
            )
            named = next(([pair.answer] for pair in pairs if is_right(pair)), [])
        strays += not named and not case.added.isdisjoint(part.terms)
        unnamed = [item for item in unnamed if item not in named]
    if not unnamed:
        return None if strays else Verdict.CORRECT
    return Verdict.INCORRECT if strays or unnamed == items else Verdict.PARTIAL


def _is_in(item: Phrase, part: Phrase, case: Comparison) -> bool:
    return case.wanted.intersection(item.terms) <= set(part.terms)
