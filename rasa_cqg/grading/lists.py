"""Answers that list several things, all of which are wanted."""

from collections.abc import Callable
from dataclasses import replace

from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.phrases import Phrase
from rasa_cqg.grading.verdicts import Verdict

_ITEM_TERMS = 4
_MAX_ITEMS = 8
_ITEMS_TRIED = 3  # Each costs calls of the model.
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
    case: Comparison, items: list[Phrase], log_odds: Callable[[Comparison], float]
) -> Verdict | None:
    """None for a reply that is judged as a whole, such as a sentence with more to say."""
    parts = [
        part for part in case.reply.split(*_JOINERS) if set(part.terms) & (case.added | case.wanted)
    ]
    if len(parts) > _MAX_ITEMS or len(case.added) > 2 * _ITEM_TERMS:
        return None
    if case.reply.is_negated != case.answer.is_negated:
        return None

    def fit(item: Phrase, part: Phrase) -> float:
        return log_odds(replace(case, answer=item, reply=part, also_right=frozenset()))

    if len(parts) == 1 and not case.shared:
        # One word can cover the whole list, as "parents" does "mum and dad".
        best = max(fit(item, parts[0]) for item in items[:_ITEMS_TRIED])
        return Verdict.PARTIAL if best > max(0, log_odds(case)) else None
    unnamed, strays = list(items), []
    for part in parts:
        named = [item for item in items if _is_in(item, part, case)]
        if not named:
            # Another wording can stand for one item only, so that "red light" is not also blue.
            by_overlap = sorted(unnamed, key=lambda item: -len(set(item.terms) & set(part.terms)))
            named = next(([item] for item in by_overlap[:_ITEMS_TRIED] if fit(item, part) > 0), [])
        if not named and not case.added.isdisjoint(part.terms):
            strays.append(part)
        unnamed = [item for item in unnamed if item not in named]
    if strays:
        adds_an_item = any(map(_is_bare, strays)) and not case.quotes_evidence
        return Verdict.INCORRECT if unnamed or adds_an_item else None
    if not unnamed:
        return Verdict.CORRECT
    if len(parts) > 1 and all(_is_touched(item, items, case) for item in unnamed):
        return None  # No item is left out, and only the model can say if enough of each is there.
    return Verdict.INCORRECT if unnamed == items else Verdict.PARTIAL


def _is_bare(part: Phrase) -> bool:
    """Shaped like one more item, where "in the north" is an aside."""
    return len(part.without_articles()) == len(part.terms) <= 2


def _is_touched(item: Phrase, items: list[Phrase], case: Comparison) -> bool:
    """Whether the reply has a word that only this item has."""
    others = (other.terms for other in items if other != item)
    return bool(case.shared.intersection(item.terms).difference(*others))


def _is_in(item: Phrase, part: Phrase, case: Comparison) -> bool:
    return case.wanted.intersection(item.terms) <= set(part.terms)
