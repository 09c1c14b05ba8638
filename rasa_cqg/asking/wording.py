"""Serving a network that words questions: rows of inputs in, text out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence

from rasa_cqg.asking.beam_search import BeamSearch, Decoding, Ids, Scores, Written
from rasa_cqg.asking.tokens import END, PieceTokenizer
from rasa_cqg.asking.word_vectors import WordVectors
from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.decoder import DecoderState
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
        self.search = BeamSearch(end=END, starts_word=tokenizer.starts_word())

    def __call__(
        self, requests: Sequence[Request], count: int, barred: Sequence[str] = ()
    ) -> Iterator[list[tuple[str, float]]]:
        """For each request, `count` questions with their fluency, the likeliest first."""
        last_tokens = self.tokenizer.last_tokens(barred)
        search = replace(self.search, beams=max(self.search.beams, count), barred=last_tokens)
        for first in range(0, len(requests), _BATCH_SIZE):
            batch = requests[first : first + _BATCH_SIZE]
            openings = [with_capital(request.opening.strip()) for request in batch]
            forced = [self.tokenizer.encode(opening) for opening in openings]
            found = searched(self.network, [request.inputs for request in batch], forced, search)
            for request, opening, questions in zip(batch, openings, found, strict=True):
                seen = [*request.seen, opening]
                yield [
                    (self.tokenizer.spell(ids, seen), fluency) for ids, fluency in questions[:count]
                ]


@torch.inference_mode()
def searched(
    network: QuestionWriter,
    rows: Sequence[Mapping[str, Sequence[int]]],
    openings: Sequence[Sequence[int]],
    search: BeamSearch,
) -> list[list[Written]]:
    decoder, memory = network.decoder, network.encode(padded(rows))
    offer = decoder.output.candidates(memory.tokens, torch.tensor([*chain(*openings), search.end]))

    def step(last: Ids, state: Sequence[torch.Tensor]) -> tuple[Scores, DecoderState]:
        steps, after = decoder.step(memory, torch.from_numpy(last), DecoderState(*state), offer)
        return steps.numpy(), after

    start = decoder.start(memory, search.beams)
    return search(Decoding(offer.tokens.numpy(), start, step), openings)


def with_capital(question: str) -> str:
    """As every training question starts."""
    return question[:1].upper() + question[1:]


def word_vectors(settings: WordingSettings) -> WordVectors:
    return WordVectors(settings.base_model, settings.base_revision, settings.vector_size)


def padded(rows: Sequence[Mapping[str, Sequence[int]]]) -> dict[str, torch.Tensor]:
    return {name: _pad([row[name] for row in rows]) for name in rows[0]}


def _pad(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    return pad_sequence([torch.tensor(row, dtype=torch.long) for row in rows], batch_first=True)
