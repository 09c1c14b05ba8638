"""Questions as a model should learn to write them. CoQA's askers typed in haste."""

import re
from dataclasses import replace

from rasa_cqg.asking.tokens import END, PieceTokenizer
from rasa_cqg.asking.wording import with_capital
from training.corpora.dialogues import Dialogue

_QUESTION_TOKENS = 24
_WORD = re.compile(r"\w+")
_CAPITALISED_MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


def tidied(question: str) -> str:
    """With its capital and its question mark."""
    question = question.lower() if question.isupper() else question
    return with_capital(" ".join(question.split())).rstrip(" ?./>") + "?"


def question_tokens(tokenizer: PieceTokenizer, question: str) -> list[int]:
    return [*tokenizer.encode(tidied(question))[:_QUESTION_TOKENS], END]


def with_names_capitalised(dialogue: Dialogue) -> Dialogue:
    """A name can only be copied if the question spells it as the passage does."""
    text = dialogue.passage.text
    words = set(_WORD.findall(text))
    found = _CAPITALISED_MID_SENTENCE.findall(text)
    names = {name.lower(): name for name in found if name.lower() not in words}
    turns = (
        replace(turn, question=_WORD.sub(lambda word: names.get(word[0], word[0]), turn.question))
        for turn in dialogue.turns
    )
    return replace(dialogue, turns=tuple(turns))
