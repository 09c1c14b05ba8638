"""Wording a checked question as a follow-up, with a pronoun for what the last turn was about."""

import re
from dataclasses import replace

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.engines import Engine
from rasa_cqg.asking.questions import Cue, Question, Style
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, lemma, words

# Further on than this, the topic is new, and a new topic starts with a full question.
_MAX_GAP_CHARACTERS = 800
_DETERMINERS = {"the", "a", "an"}
_OWNING = {"his", "her", "its", "their"}
_JOINED = re.compile(r"(\w+),? (?:and|or) (?:(?:the|an?|his|her|its|their) )?(\w+)")
_DRAFTS = 2


def could_follow(question: Question, last: Question, passage: Passage) -> bool:
    return _topic_start(question, last, passage) is not None


def as_follow_up(question: Question, last: Question, cue: Cue, engine: Engine) -> Question:
    """`question` itself, unless the engine swaps just the last turn's topic for a pronoun.

    So the pronoun's meaning is known, and the full wording's checks hold for the follow-up too.
    """
    passage = cue.passage
    if (first := _topic_start(question, last, passage)) is None:
        return question
    tokens, known = _tokens(question.text), _words_of(last, passage)
    follow_up = replace(cue, style=Style.FOLLOW_UP, opening=" ".join(tokens[:first]))
    for draft in engine.draft([follow_up], count=_DRAFTS)[0]:
        pronoun, *rest = _tokens(draft.question)[first:] or [""]
        # The draft chooses the pronoun, and its next word shows where the replaced phrase ends.
        for stop in range(first + 1, len(tokens) + 1) if pronoun in form.PRONOUNS else ():
            if not all(_is_part_of_topic(token, known) for token in tokens[first:stop]):
                break
            ends_here = words(" ".join(tokens[stop : stop + 1])) == words(" ".join(rest[:1]))
            phrase = tokens[first:stop]
            if ends_here and _agrees(pronoun, phrase) and _is_clear(pronoun, phrase, last, passage):
                text = " ".join([*tokens[:first], pronoun, *tokens[stop:]]) + "?"
                return replace(question, text=text, full_text=question.text)
    return question


def _agrees(pronoun: str, phrase: list[str]) -> bool:
    """In number. And "Tom's" needs "his", not "he"."""
    is_possessive = phrase[-1].endswith(("'s", "’s", "s'", "s’"))
    if phrase[-1] in _DETERMINERS or (is_possessive and pronoun not in _OWNING):
        return False
    is_plural = "and" in phrase or any(lemma(word) != word for word in words(phrase[-1])[:1])
    # A name such as "Jones" only looks plural, so its number is left to the engine.
    may_be_one = not is_plural or ("and" not in phrase and not phrase[-1].islower())
    return is_plural if "they" in _family(pronoun) else may_be_one


def _is_clear(pronoun: str, phrase: list[str], last: Question, passage: Passage) -> bool:
    """Whether someone who saw only the last turn would take `pronoun` to mean `phrase`."""
    family, meant = _family(pronoun), content_words(" ".join(phrase))
    if _is_one_of_several(phrase, " ; ".join(last.as_exchange(passage))):
        return False
    if last.full_text and not family.isdisjoint(form.pronouns_in(last.text)):
        # The pronoun is taken already, by whatever the last turn used it for.
        return meant <= content_words(last.full_text) - content_words(last.text)
    if meant <= content_words(last.answer_text(passage)):
        return True
    # After "Who helped Tom?", "he" could be the helper.
    has_rival = last.text.startswith("Who") and "it" not in family
    return meant <= content_words(last.text) and not has_rival


def _is_one_of_several(phrase: list[str], turn: str) -> bool:
    """After a turn about "Brownie and Spotty", no pronoun can pick out one of them."""
    meant = content_words(" ".join(phrase))
    pairs = (map(content_words, pair) for pair in _JOINED.findall(turn))
    return any(meant.isdisjoint(one) != meant.isdisjoint(other) for one, other in pairs)


def _family(pronoun: str) -> set[str]:
    return next(family for family in form.PRONOUN_FAMILIES if pronoun in family)


def _topic_start(question: Question, last: Question, passage: Passage) -> int | None:
    """Where the question's subject or only object begins, if the last turn has named it."""
    if abs(question.evidence.start - last.evidence.end) > _MAX_GAP_CHARACTERS:
        return None
    tokens, known = _tokens(question.text), _words_of(last, passage)
    after_auxiliaries = [
        n for n, token in enumerate(tokens, 1) if token.lower() in form.AUXILIARIES
    ]
    # Without an auxiliary, the question word is the subject: "Who built the bridge?"
    start = after_auxiliaries[0] if after_auxiliaries else 2
    head = next((token for token in tokens[start : start + 2] if token not in _DETERMINERS), "")
    is_known = not content_words(head).isdisjoint(known) and tokens[start] not in {"a", "an"}
    return start if is_known else None


def _is_part_of_topic(token: str, known: set[str]) -> bool:
    meaning = content_words(token)
    return meaning <= known if meaning else token in {*_DETERMINERS, "of", "and"}


def _words_of(turn: Question, passage: Passage) -> set[str]:
    return content_words(" ".join(turn.standalone.as_exchange(passage)))


def _tokens(question: str) -> list[str]:
    return question.removesuffix("?").split()
