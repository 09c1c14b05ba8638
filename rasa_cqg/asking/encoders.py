"""The pretrained models that judge replies and questions, in int8 through ONNX Runtime."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from rasa_cqg.asking.conversion import cached_conversion, run_converter, unloadable
from rasa_cqg.asking.sessions import NETWORK_FILE, Session
from rasa_cqg.model_folders import ModelFolder, sha256_of
from rasa_cqg.pretrained import pretrained_folder

TOKENIZER_FILE = "tokenizer.json"
# In the grader's folder, an adapter's weights are `adapter.<layer>.down` and `adapter.<layer>.up`.
ADAPTER_PREFIX = "adapter."
MAX_TOKENS = 160
_tokenizers: dict[str, Tokenizer] = {}


class Relation(NamedTuple):
    """Log probabilities, in the model's order."""

    contradicts: float
    entails: float
    neutral: float

    @property
    def log_odds(self) -> float:
        """Of entailment, against both of the others."""
        return self.entails - float(np.logaddexp(self.contradicts, self.neutral))


class Encoder:
    def __init__(
        self, base_model: str, base_revision: str | None, adapter: Path | None = None
    ) -> None:
        """The first use of a model downloads it and exports it into the cache.

        `adapter` is a weights file that holds a LoRA adapter for it.
        """
        adapters = [adapter] if adapter else []

        def export(out: Path) -> None:
            print(f"Preparing {base_model}. This happens once.", file=sys.stderr)
            base = ModelFolder(pretrained_folder(base_model, base_revision), settings={})
            module, needs = "rasa_cqg.asking.encoder_export", "about 2 GB of free memory"
            run_converter(module, *adapters, folder=base, out=out, needs=needs)

        identity = "+".join([f"{base_model}@{base_revision}", *map(sha256_of, adapters)])
        exported = cached_conversion("encoder", identity, export)
        try:
            self._tokenizer = _shared_tokenizer(exported / TOKENIZER_FILE)
        except Exception as error:  # tokenizers raises a bare Exception.
            raise unloadable(exported, error) from None
        self._session = Session(exported / NETWORK_FILE)

    def __call__(self, *texts: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.encode(*texts).ids], dtype=np.int64)
        output: NDArray[np.float32] = self._session(ids)[0][0]
        return output


def truncating_tokenizer(file: Path, max_tokens: int) -> Tokenizer:
    """Training and serving share this."""
    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.enable_truncation(max_tokens)
    tokenizer.no_padding()
    return tokenizer


def _shared_tokenizer(file: Path) -> Tokenizer:
    """Adapters of one model share one, since it takes more memory than any of them."""
    if (checksum := sha256_of(file)) not in _tokenizers:
        _tokenizers[checksum] = truncating_tokenizer(file, MAX_TOKENS)
    return _tokenizers[checksum]


@dataclass(frozen=True)
class Entailment:
    encode: Callable[[str, str], NDArray[np.float32]]

    def __call__(self, premise: str, hypothesis: str) -> Relation:
        logits = self.encode(premise, hypothesis)
        return Relation(*map(float, logits - np.logaddexp.reduce(logits)))


def tuned_entailment(folder: ModelFolder) -> Entailment:
    """The folder names the base model, and its weights are an adapter."""
    settings = folder.settings["model"]
    return Entailment(Encoder(settings["base_model"], settings["base_revision"], folder.weights))


@dataclass(frozen=True)
class Similarity:
    encode: Callable[[str], NDArray[np.float32]]

    def __call__(self, first: str, second: str) -> float:
        """The cosine of the two texts' embeddings."""
        one, other = self.encode(first), self.encode(second)
        return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other)))
