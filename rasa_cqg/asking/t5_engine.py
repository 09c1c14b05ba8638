"""The tuned flan-t5, served in int8 by ONNX Runtime."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from rasa_cqg.asking.beam_search import BeamSearch, Written
from rasa_cqg.asking.conversion import converted_folder, run_converter, unloadable
from rasa_cqg.asking.engines import BARRED_IN_FULL, Draft
from rasa_cqg.asking.questions import Answer, Cue, Style
from rasa_cqg.asking.t5_network import T5Network
from rasa_cqg.asking.t5_prompt import ASK, Prompt, T5Prompter
from rasa_cqg.asking.tokens import END, PADDING
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_folder

_BEAM = 4
_MAX_TARGET_TOKENS = 50
_BATCH_SIZE = 8


class T5Engine:
    def __init__(self, folder: ModelFolder) -> None:
        converted = converted_t5(folder)
        try:
            self._prompter = T5Prompter(converted / "tokenizer.json")
        except Exception as error:  # tokenizers raises a bare Exception.
            raise unloadable(converted, error) from None
        self._network = T5Network(converted)
        self._search = BeamSearch(
            end=END, starts_word=self._prompter.starts_word(), max_tokens=_MAX_TARGET_TOKENS
        )
        # Neighbouring turns consider the same answers. Batch-mates change no result.
        self._remembered = lru_cache(maxsize=2048)(lambda *_: list[Written]())

    def draft(self, cues: Sequence[Cue], *, count: int = 1) -> list[list[Draft]]:
        styles = {cue.style for cue in cues}
        search = replace(
            self._search,
            beams=count if count > 1 else _BEAM,
            barred=self._prompter.last_tokens(BARRED_IN_FULL if styles == {Style.FULL} else ()),
        )
        prompts = [self._prompter.prompt(cue) for cue in cues]
        return [
            [Draft(*self._read(ids, cue, prompt), fluency) for ids, fluency in written[:count]]
            for cue, prompt, written in zip(
                cues, prompts, self._written(cues, prompts, search), strict=True
            )
        ]

    def chance_of(self, verdict: str, question: str, cue: Cue) -> float:
        decoding = self._network.decoding([self._prompter.verdict_source(cue, question)], beams=1)
        [[first_step]], _ = decoding.step(np.array([[PADDING]]), decoding.state)
        return math.exp(first_step[self._prompter.encode(verdict)[0]])

    def _written(
        self, cues: Sequence[Cue], prompts: Sequence[Prompt], search: BeamSearch
    ) -> list[list[Written]]:
        settings = search.beams, search.barred
        found, new = [], []
        for cue, prompt in zip(cues, prompts, strict=True):
            # An engine that chooses its own answer writes that first, so it takes no opening.
            opening = self._prompter.question_ids(cue.opening if cue.answer else "")
            key = cue.passage.digest, tuple(prompt.source), tuple(opening), settings
            found.append(written := self._remembered(*key))
            if not written:
                new.append((prompt.source, opening, written))
        for first in range(0, len(new), _BATCH_SIZE):
            sources, openings, places = zip(*new[first : first + _BATCH_SIZE], strict=True)
            results = search(self._network.decoding(sources, search.beams), openings)
            for place, result in zip(places, results, strict=True):
                place[:] = result
        return found

    def _read(self, ids: list[int], cue: Cue, prompt: Prompt) -> tuple[str, Answer | None]:
        if cue.answer:
            return self._prompter.decode(ids, cue), cue.answer
        if ASK not in ids:
            return "", None
        split = ids.index(ASK)
        answer = prompt.locate(ids[:split])
        question = self._prompter.decode(ids[split + 1 :], cue)
        return question, answer.stripped(cue.passage.text) if answer else None


def converted_t5(folder: ModelFolder) -> Path:
    """The model as ONNX Runtime reads it. The first call downloads the base model and converts."""
    settings = folder.settings["model"]

    def convert(out: Path) -> None:
        print("Preparing the question model. This happens once.", file=sys.stderr)
        base = pretrained_folder(settings["base_model"], settings["base_revision"])
        needs = "about 3 GB of free memory and 300 MB of disk"
        run_converter("rasa_cqg.asking.t5_conversion", base, folder=folder, out=out, needs=needs)

    return converted_folder(folder, convert)
