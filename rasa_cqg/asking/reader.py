"""One small question-answering model, put to two uses: choosing answers, and confirming them."""

import sys
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from rasa_cqg.asking.answer_scores import answer_scores
from rasa_cqg.asking.conversion import converted_folder, run_converter, unloadable
from rasa_cqg.asking.reader_inputs import ReaderInput, ReaderTokenizer
from rasa_cqg.asking.sessions import NETWORK_FILE, Session
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.pretrained import pretrained_folder


class Found(NamedTuple):
    span: Span
    probability: float


class Reader:
    def __init__(self, folder: ModelFolder) -> None:
        """`folder` is the `answers` model: it names the pretrained reader, and holds our head."""
        settings = folder.settings["model"]

        def convert(out: Path) -> None:
            print("Preparing the reader. This happens once.", file=sys.stderr)
            base = pretrained_folder(settings["base_model"], settings["base_revision"])
            module, needs = "rasa_cqg.asking.reader_conversion", "about 2 GB of free memory"
            run_converter(module, base, folder=folder, out=out, needs=needs)

        converted = converted_folder(folder, convert)
        try:
            self._tokenizer = ReaderTokenizer(converted / "tokenizer.json")
        except Exception as error:  # tokenizers raises a bare Exception.
            raise unloadable(converted, error) from None
        self._session = Session(converted / NETWORK_FILE)
        self._head = {
            name.removeprefix("head."): weight.astype(np.float32)
            for name, weight in load_file(folder.weights).items()
        }
        # Neighbouring turns on one text consider the same sentences.
        self._recently_read = lru_cache(maxsize=512)(self._read)

    def worth_asking(self, passage: Passage, sentence: Span, count: int) -> list[Found]:
        """Up to `count` spans that people would ask about, best first and none overlapping."""
        found = self._recently_read(passage.digest, sentence.of(passage.text), count)
        return [
            answer._replace(span=Span(*(sentence.start + edge for edge in answer.span)))
            for answer in found
        ]

    def answer(self, question: str, passage: Passage, stretch: Span) -> Found | None:
        """The question's answer in `stretch`. Its probability allows that there may be none."""
        tokens = self._tokenizer(question, passage.text, stretch)
        _, [edges] = self._session(np.array([tokens.ids], np.int64))
        starts, ends = edges.T
        # SQuAD 2.0 readers point at the first token to say that the text has no answer.
        best = _best_spans(starts[:, None] + ends, tokens, 1, none=starts[0] + ends[0])
        return best[0] if best else None

    def _read(self, _digest: str, sentence: str, count: int) -> list[Found]:
        tokens = self._tokenizer("", sentence, Span(0, len(sentence)))
        [states], _ = self._session(np.array([tokens.ids], np.int64))
        return _best_spans(answer_scores(states, self._head), tokens, count)


def _best_spans(
    scores: NDArray[np.float32], tokens: ReaderInput, count: int, none: float = -np.inf
) -> list[Found]:
    """Spans that overlap a chosen one are other cuts of that answer, so they add to its odds."""
    firsts, lasts = np.nonzero(tokens.allowed_spans())
    if not len(firsts):
        return []
    logits = np.append(scores[firsts, lasts], none)
    odds = np.exp(logits - logits.max())
    chances = (odds / odds.sum())[:-1]
    found: list[Found] = []
    while len(found) < count and chances.max() > 0:
        best = chances.argmax()
        first, last = firsts[best], lasts[best]
        overlapping = (firsts <= last) & (lasts >= first)
        found.append(Found(tokens.span(first, last), float(chances[overlapping].sum())))
        chances[overlapping] = 0
    return found
