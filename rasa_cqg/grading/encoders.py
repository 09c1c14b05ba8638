"""The two pretrained models that the grader consults, in int8 through ONNX Runtime."""

import hashlib
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from rasa_cqg.asking.conversion import run_converter, unloadable
from rasa_cqg.asking.onnx_network import NETWORK_FILE
from rasa_cqg.cache import cached_folder
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_folder

TOKENIZER_FILE = "tokenizer.json"
_MAX_TOKENS = 160


class Relation(NamedTuple):
    """Log probabilities, in the model's order."""

    contradicts: float
    entails: float
    neutral: float


class _Encoder:
    def __init__(self, base_model: str, base_revision: str | None) -> None:
        """The first use of a model downloads it and exports it into the cache."""

        def export(out: Path) -> None:
            print(f"Preparing {base_model} for grading. This happens once.", file=sys.stderr)
            base = ModelFolder(pretrained_folder(base_model, base_revision), settings={})
            module, needs = "rasa_cqg.grading.encoder_export", "about 2 GB of free memory"
            run_converter(module, folder=base, out=out, needs=needs)

        digest = hashlib.sha256(f"{base_model}@{base_revision}".encode()).hexdigest()[:16]
        exported = cached_folder(f"grader-{digest}", export)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The other core is making the next question.
        options.enable_cpu_mem_arena = False
        try:
            self._tokenizer = Tokenizer.from_file(str(exported / TOKENIZER_FILE))
            self._session = onnxruntime.InferenceSession(exported / NETWORK_FILE, options)
        except Exception as error:  # Neither library's errors have another common base.
            raise unloadable(exported, error) from None
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.no_padding()

    def _run(self, *texts: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(*texts).ids], dtype=np.int64)
        output: NDArray[np.float32] = self._session.run(None, {"ids": ids})[0][0]
        return output


class Entailment(_Encoder):
    def __call__(self, premise: str, hypothesis: str) -> Relation:
        logits = self._run(premise, hypothesis)
        return Relation(*map(float, logits - np.logaddexp.reduce(logits)))


class Similarity(_Encoder):
    def __call__(self, first: str, second: str) -> float:
        """The cosine of the two texts' embeddings."""
        one, other = self._run(first), self._run(second)
        return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))
