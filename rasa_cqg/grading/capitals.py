"""Giving names their capitals back. The entailment model takes "tom" and "anna" for the same."""

import re
from dataclasses import dataclass

import simplemma

from rasa_cqg.grading.phrases import MAX_CHARACTERS, Phrase, term_of
from rasa_cqg.passages.words import words

_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Capitals:
    """Learnt from the text's side only, so that the learner's use of capitals changes nothing."""

    names: dict[str, str]

    @classmethod
    def seen_in(cls, *texts: str) -> "Capitals":
        spellings = [word for text in texts for word in _WORD.findall(text[:MAX_CHARACTERS])]
        plain = {word for word in spellings if word.islower()}
        return cls(
            {
                key: word
                for word in spellings
                for key in words(word)[:1]
                if key not in plain and not word.islower() and term_of(key)
            }
        )

    def restore(self, phrase: Phrase, *, as_name: bool = False) -> str:
        """`as_name` says that words seen nowhere else are probably names too."""
        return str(Phrase(tuple(self._spelled(word, as_name) for word in phrase.words)))

    def _spelled(self, word: str, as_name: bool) -> str:
        if word in self.names:
            return self.names[word]
        if not term_of(word) or len(word) == 1:
            return word
        if not word.isalpha() or (len(word) <= 4 and not simplemma.is_known(word, "en")):
            return word.upper()  # A formula or an abbreviation.
        is_name = as_name or simplemma.lemmatize(word, "en")[0].isupper()
        return word.capitalize() if is_name else word
