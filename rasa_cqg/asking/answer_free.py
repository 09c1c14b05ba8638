"""Wording a question from a focus alone, or from a focus and a pattern. No answer is known."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from rasa_cqg.asking.tokens import END, SENTINELS, PieceTokenizer
from rasa_cqg.asking.wording import Request, Wording, word_vectors
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.answer_free import AnswerFreeNetwork
from rasa_cqg.networks.wording_settings import AnswerFreeSettings

_SEPARATOR = SENTINELS[-1]
# Enough for nearly all of CoQA's passages.
_FOCUS_TOKENS = 600


class Pattern(NamedTuple):
    set_name: str
    name: str


class Prompt(NamedTuple):
    focus: str
    pattern: Pattern | None = None


def source_tokens(tokenizer: PieceTokenizer, prompt: Prompt) -> list[int]:
    """`focus`, or `focus <sep> set <sep> pattern`: "other" means something else in each set."""
    tokens = tokenizer.first_tokens(prompt.focus, _FOCUS_TOKENS)
    if prompt.pattern:
        # Capitalised, so that a pattern made of a question's first words can be copied.
        for text in (prompt.pattern.set_name, prompt.pattern.name.capitalize()):
            tokens += [_SEPARATOR, *tokenizer.encode(text)]
    return [*tokens, END]


class AnswerFreeWriter:
    def __init__(self, folder: ModelFolder) -> None:
        self.settings = AnswerFreeSettings(**folder.settings["model"])
        vectors = word_vectors(self.settings)
        network = AnswerFreeNetwork(torch.from_numpy(vectors.table), self.settings)
        self._wording = Wording(network, folder, vectors.tokenizer)

    def questions(self, prompts: Sequence[Prompt]) -> list[str]:
        requests = [
            Request({"source": source_tokens(self._wording.tokenizer, prompt)}, "", [prompt.focus])
            for prompt in prompts
        ]
        return [best for [(best, _)] in self._wording(requests, count=1)]
