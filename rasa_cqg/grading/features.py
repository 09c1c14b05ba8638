"""What is measured about a reply that no rule settles. Training and serving share this."""

import math
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from rapidfuzz import fuzz

from rasa_cqg.asking.encoders import Entailment, Similarity
from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.phrases import Phrase, is_number, term_of


def features(case: Comparison, entailment: Entailment, similarity: Similarity) -> dict[str, float]:
    return _word_features(case) | _meaning_features(case, entailment, similarity)


def _word_features(case: Comparison) -> dict[str, float]:
    answer, reply = case.answer, case.reply
    last_wanted = [term for term in answer.terms if term in case.wanted][-1:]
    return {
        "answer_length": math.log1p(len(answer.terms)),
        "wanted": math.log1p(len(case.wanted)),
        "missing": math.log1p(len(case.missing)),
        "added": math.log1p(len(case.added)),
        "recall": _share(case.shared, case.wanted),
        "precision": _share(case.shared, case.shared | case.added),
        "shares_any": bool(case.shared),
        "has_all": not case.missing,
        "adds_none": not case.added,
        "has_last_term": case.shared.issuperset(last_wanted),
        "has_substitute": _has_substitute(case),
        "wants_a_name": case.wants_a_name,
        "is_reordered": case.is_reordered,
        "same_initial": any(one[0] == other[0] for one in case.missing for other in case.added),
        "misses_number": any(map(is_number, case.missing)),
        "shares_number": any(map(is_number, case.shared)),
        "negation_differs": answer.is_negated != reply.is_negated,
        "near_spelling": max(
            (fuzz.ratio(one, other) / 100 for one in case.missing for other in case.added),
            default=0,
        ),
        "shares_stem": any(one[:4] == other[:4] for one in case.missing for other in case.added),
        "quotes_evidence": case.quotes_evidence,
        "only_other_evidence": bool(case.added and case.missing)
        and case.added <= set(case.evidence.terms),
    }


def _meaning_features(
    case: Comparison, entailment: Entailment, similarity: Similarity
) -> dict[str, float]:
    new_said = _words_for(case.reply, case.shared | case.added)
    with ThreadPoolExecutor(1) as another_core:
        # The evidence makes this take as long as all the rest.
        support = another_core.submit(entailment, case.shown, case.said) if case.shown else None
        forward = entailment(case.said, case.expected)
        backward = entailment(case.expected, case.said)
        whole_similarity = similarity(str(case.reply), str(case.answer))
        new_similarity = similarity(new_said, _words_for(case.answer, case.wanted))
    return {
        "entails": forward.entails,
        "contradicts": forward.contradicts,
        "neutral": forward.neutral,
        "is_entailed": backward.entails,
        "is_contradicted": backward.contradicts,
        "is_neutral": backward.neutral,
        "match": forward.log_odds,
        "match_back": backward.log_odds,
        "has_evidence": bool(case.shown),
        "support": support.result().log_odds if support else 0,
        "similarity": whole_similarity,
        "new_similarity": new_similarity,
    }


def _has_substitute(case: Comparison) -> bool:
    """Whether another word stands where a missing one should, as "John" does in "John Calvin"."""

    def neighbours(phrase: Phrase, odd: Collection[str]) -> set[tuple[str | None, bool]]:
        pairs = list(pairwise(map(term_of, phrase.words)))
        after = {
            (second, True) for first, second in pairs if first in odd and second in case.shared
        }
        return after | {
            (first, False) for first, second in pairs if second in odd and first in case.shared
        }

    return not neighbours(case.answer, case.missing).isdisjoint(neighbours(case.reply, case.added))


def _words_for(phrase: Phrase, terms: Collection[str]) -> str:
    return " ".join(word for word in phrase.words if term_of(word) in terms)


def _share(part: Collection[str], whole: Collection[str]) -> float:
    return len(part) / len(whole) if whole else 0.0
