"""The tuned flan-t5, served in int8 by CTranslate2."""

import math
import sys
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from rasa_cqg.asking.conversion import converted_folder, run_converter, unloadable
from rasa_cqg.asking.cores import CTRANSLATE2_THREADS
from rasa_cqg.asking.engines import BARRED_IN_FULL, Draft
from rasa_cqg.asking.questions import Answer, Cue, Style
from rasa_cqg.asking.t5_prompt import ASK, Prompt, T5Prompter
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_folder

_BEAM = 4
# At 1, a score is a mean log probability. But CoQA's style then comes out shorter than people's.
_COQA_LENGTH_PENALTY = 1.2
_MAX_TARGET_TOKENS = 50
_BATCH_SIZE = 32


class T5Engine:
    def __init__(self, folder: ModelFolder) -> None:
        converted = converted_t5(folder)
        try:
            self._prompter = T5Prompter(converted / "tokenizer.json")
            self._translator = ctranslate2.Translator(
                str(converted), device="auto", compute_type="int8", **CTRANSLATE2_THREADS
            )
        except Exception as error:  # tokenizers raises a bare Exception.
            raise unloadable(converted, error) from None
        self._pronouns = [self._text_pieces(word) for word in BARRED_IN_FULL]

    def draft(self, cues: Sequence[Cue], *, count: int = 1) -> list[list[Draft]]:
        prompts = [self._prompter.prompt(cue) for cue in cues]
        styles = {cue.style for cue in cues}
        results = self._translator.translate_batch(
            [self._pieces(prompt.source) for prompt in prompts],
            # An engine that chooses its own answer writes that first, so it takes no opening.
            target_prefix=[self._text_pieces(cue.opening if cue.answer else "") for cue in cues],
            beam_size=count if count > 1 else _BEAM,
            num_hypotheses=count,
            length_penalty=_COQA_LENGTH_PENALTY if styles == {Style.COQA} else 1,
            max_decoding_length=_MAX_TARGET_TOKENS,
            max_batch_size=_BATCH_SIZE,
            suppress_sequences=self._pronouns if styles == {Style.FULL} else None,
            return_scores=True,
        )
        return [
            [
                Draft(*self._read(pieces, cue, prompt), math.exp(score))
                for pieces, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for cue, prompt, result in zip(cues, prompts, results, strict=True)
        ]

    def chance_of(self, verdict: str, question: str, cue: Cue) -> float:
        source = self._pieces(self._prompter.verdict_source(cue, question))
        [scored] = self._translator.score_batch([source], [self._text_pieces(verdict)])
        return math.exp(scored.log_probs[0])

    def _pieces(self, ids: list[int]) -> list[str]:
        return [self._prompter.tokenizer.id_to_token(token) for token in ids]

    def _text_pieces(self, text: str) -> list[str]:
        return self._pieces(self._prompter.encode(text))

    def _read(self, pieces: list[str], cue: Cue, prompt: Prompt) -> tuple[str, Answer | None]:
        ids = [self._prompter.tokenizer.token_to_id(piece) or 0 for piece in pieces]
        if cue.answer:
            return self._prompter.decode(ids, cue), cue.answer
        if ASK not in ids:
            return "", None
        split = ids.index(ASK)
        answer = prompt.locate(ids[:split])
        question = self._prompter.decode(ids[split + 1 :], cue)
        return question, answer.stripped(cue.passage.text) if answer else None


def converted_t5(folder: ModelFolder) -> Path:
    """The model as CTranslate2 reads it. The first call downloads the base model and converts."""
    settings = folder.settings["model"]

    def convert(out: Path) -> None:
        print("Preparing the question model. This happens once.", file=sys.stderr)
        base = pretrained_folder(settings["base_model"], settings["base_revision"])
        needs = "about 3 GB of free memory and 300 MB of disk"
        run_converter("rasa_cqg.asking.t5_conversion", base, folder=folder, out=out, needs=needs)

    return converted_folder(folder, convert)
