"""Telling a pasted stretch of the text from a reply."""

from collections.abc import Sequence

from rasa_cqg.grading.phrases import MAX_CHARACTERS
from rasa_cqg.passages.sentences import split_sentences
from rasa_cqg.passages.words import words

_WORDS_BESIDE_EVIDENCE = 6
_PARAGRAPH_SENTENCES = 3
_PARAGRAPH_WORDS = 30


def is_pasted(reply: str, references: Sequence[str], evidence: str) -> bool:
    """The evidence alone is a fair reply. With more sentences around it, nothing is picked out."""
    longest = max(references, key=len, default="")
    if len(reply) > MAX_CHARACTERS + len(longest):
        return True
    sentences = len(split_sentences(reply)) - len(split_sentences(longest)) + 1
    said, shown = words(reply), words(evidence)
    holds_evidence = bool(shown) and " ".join(shown) in " ".join(said)
    words_beside = len(said) - max(len(shown), len(words(longest)))
    if holds_evidence and sentences > 1 and words_beside >= _WORDS_BESIDE_EVIDENCE:
        return True
    extra_words = len(said) - 2 * len(words(longest))
    return sentences >= _PARAGRAPH_SENTENCES and extra_words >= _PARAGRAPH_WORDS
