"""Serving a network that words questions: rows of inputs in, text out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence

from rasa_cqg.asking.tokens import END, PieceTokenizer
from rasa_cqg.asking.word_vectors import WordVectors
from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.beam_search import BeamSearch
from rasa_cqg.networks.question_writer import QuestionWriter
from rasa_cqg.networks.wording_settings import WordingSettings

_BATCH_SIZE = 32


class Request(NamedTuple):
    inputs: Mapping[str, Sequence[int]]
    opening: str
    seen: Sequence[str]
    """The texts from which to respell a word with letters outside the vocabulary."""


class Wording:
    def __init__(
        self, network: QuestionWriter, folder: ModelFolder, tokenizer: PieceTokenizer
    ) -> None:
        try:
            network.load_state_dict(load_file(folder.weights))
        except RuntimeError:
            raise ModelError(f"The weights in {folder.path} do not fit its settings.") from None
        self.network, self.tokenizer = network.eval(), tokenizer
        starts_word = torch.zeros(len(network.vectors.table), dtype=torch.bool)
        starts_word[tokenizer.word_starts()] = True
        self.search = BeamSearch(end=END, starts_word=starts_word)

    def __call__(
        self, requests: Sequence[Request], count: int, barred: Sequence[str] = ()
    ) -> Iterator[list[tuple[str, float]]]:
        """For each request, `count` questions with their fluency, the likeliest first."""
        last_tokens = tuple(self.tokenizer.encode(word)[-1] for word in barred)
        search = replace(self.search, beams=max(self.search.beams, count), barred=last_tokens)
        for first in range(0, len(requests), _BATCH_SIZE):
            batch = requests[first : first + _BATCH_SIZE]
            with torch.inference_mode():
                memory = self.network.encode(padded([request.inputs for request in batch]))
            openings = [with_capital(request.opening.strip()) for request in batch]
            forced = _pad([self.tokenizer.encode(opening) for opening in openings])
            found = search(self.network.decoder, memory, forced)
            for request, opening, questions in zip(batch, openings, found, strict=True):
                seen = [*request.seen, opening]
                yield [
                    (self.tokenizer.spell(ids, seen), fluency) for ids, fluency in questions[:count]
                ]


def with_capital(question: str) -> str:
    """As every training question starts."""
    return question[:1].upper() + question[1:]


def word_vectors(settings: WordingSettings) -> WordVectors:
    return WordVectors(settings.base_model, settings.base_revision, settings.vector_size)


def padded(rows: Sequence[Mapping[str, Sequence[int]]]) -> dict[str, torch.Tensor]:
    return {name: _pad([row[name] for row in rows]) for name in rows[0]}


def _pad(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    return pad_sequence([torch.tensor(row, dtype=torch.long) for row in rows], batch_first=True)
