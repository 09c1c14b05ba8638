"""Wording a checked question as a follow-up, with a pronoun for what the last turn was about."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.engines import Engine
from rasa_cqg.asking.questions import Cue, Question, Style
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, lemma, words

# Further on than this, the topic is new, and a new topic starts with a full question.
_MAX_GAP_CHARACTERS = 800
_DETERMINERS = {"the", "a", "an"}
_JOINING = {*_DETERMINERS, "of", "and"}
_PLURALS = {"people", "police", "cattle", "staff"}
_POSSESSIVE = re.compile(r"['’]s$|(?<=s)['’]$")
_OWNING = {"his", "her", "its", "their"}
_JOINED = re.compile(r"(\w+),? (?:and|or) (?:(?:the|an?|his|her|its|their) )?(\w+)")
# People say "there" and "its roof".
_CLUMSY = {(word, pronoun) for word in ("at", "in", "of", "on") for pronoun in ("it", "them")}
_DRAFTS = 2


def could_follow(question: Question, last: Question, passage: Passage) -> bool:
    return bool(_topic_starts(question, last, passage))


def as_follow_up(question: Question, last: Question, passage: Passage, engine: Engine) -> Question:
    """`question` itself, unless the engine swaps just the last turn's topic for a pronoun.

    So the pronoun's meaning is known, and the full wording's checks hold for the follow-up too.
    """
    if not (starts := _topic_starts(question, last, passage)):
        return question
    tokens, known = _tokens(question.text), _words_of(last, passage)
    rewording = Cue(
        passage=passage,
        history=[last.as_exchange(passage)],
        focus=question.evidence,
        answer=question.answer,
        style=Style.FOLLOW_UP,
        opening=" ".join(tokens[: starts[0]]),
        full_wording=question.text,
    )
    for draft in engine.draft([rewording], count=_DRAFTS)[0]:
        for first, stop, pronoun in _swaps(tokens, _tokens(draft.question), starts):
            phrase = tokens[first:stop]
            is_topic = all(_is_part_of_topic(token, known) for token in phrase)
            if is_topic and _agrees(pronoun, phrase) and _is_clear(pronoun, phrase, last, passage):
                text = " ".join([*tokens[:first], pronoun, *tokens[stop:]]) + "?"
                return replace(question, text=text, full_text=question.text)
    return question


def _swaps(full: list[str], draft: list[str], starts: list[int]) -> Iterator[tuple[int, int, str]]:
    """The draft chooses the pronoun, and its next word shows where the replaced phrase ends."""
    for first in starts:
        pronoun, after, *_ = [*draft[first:], "", ""]
        is_clumsy = (full[first - 1], pronoun) in _CLUMSY
        if draft[:first] == full[:first] and pronoun in form.PRONOUNS and not is_clumsy:
            for stop, token in enumerate([*full[first + 1 :], ""], first + 1):
                is_mid_name = token[:1].isupper() and not _POSSESSIVE.search(full[stop - 1])
                if words(token) == words(after) and not is_mid_name:
                    yield first, stop, pronoun


def _agrees(pronoun: str, phrase: list[str]) -> bool:
    """In number. And "Tom's" needs "his", not "he"."""
    is_possessive = bool(_POSSESSIVE.search(phrase[-1]))
    if phrase[-1] in _JOINING or (is_possessive and pronoun not in _OWNING):
        return False
    if not is_possessive and pronoun in _OWNING - {"her"}:
        return False
    head = _POSSESSIVE.sub("", phrase[phrase.index("of") - 1] if "of" in phrase else phrase[-1])
    if "and" not in phrase and not head.islower() and head.endswith("s"):
        return True  # "Jones" only looks plural and "the Beatles" are, which is left to the engine.
    is_inflected = head.islower() and any(lemma(word) != word for word in words(head)[-1:])
    is_plural = "and" in phrase or head in _PLURALS or (is_inflected and not head.endswith("ing"))
    return is_plural == ("they" in _family(pronoun))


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


def _topic_starts(question: Question, last: Question, passage: Passage) -> list[int]:
    """Where the question's noun phrases begin that the last turn has named."""
    if abs(question.evidence.start - last.evidence.end) > _MAX_GAP_CHARACTERS:
        return []
    tokens, known = _tokens(question.text), _words_of(last, passage)
    starts = []
    for start, (before, token, after) in enumerate(
        zip(tokens, tokens[1:], [*tokens[2:], ""], strict=False), 1
    ):
        has_article = token in {"the", "The"}
        is_a_name = token[0].isupper() and before.islower() and before not in _DETERMINERS
        is_subject = before.lower() in form.AUXILIARIES and not token.endswith(("ed", "ing"))
        is_known = not content_words(after if has_article else token).isdisjoint(known)
        if is_known and (has_article or is_a_name or is_subject):
            starts.append(start)
    return starts


def _is_part_of_topic(token: str, known: set[str]) -> bool:
    meaning = content_words(token)
    return meaning <= known if meaning else token.lower() in _JOINING


def _words_of(turn: Question, passage: Passage) -> set[str]:
    return content_words(" ".join(turn.standalone.as_exchange(passage)))


def _tokens(question: str) -> list[str]:
    return question.removesuffix("?").split()
