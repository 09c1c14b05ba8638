"""Frozen word vectors: T5's embeddings, reduced to a small table. They stand in for GloVe."""

import hashlib
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from rasa_cqg.asking.tokens import PADDING, VOCABULARY_SIZE, PieceTokenizer
from rasa_cqg.cache import cached_folder
from rasa_cqg.errors import ModelError
from rasa_cqg.pretrained import pretrained_file

BASE_MODEL = "google/flan-t5-base"
BASE_REVISION = "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"

_TABLE_FILE = "vectors.npy"
_TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class WordVectors:
    """The first use downloads the base model and reduces it. Later ones read only the cache."""

    base_model: str = BASE_MODEL
    base_revision: str | None = BASE_REVISION
    size: int = 300

    @cached_property
    def tokenizer(self) -> PieceTokenizer:
        try:
            return PieceTokenizer(self._folder() / _TOKENIZER_FILE)
        except ModelError:
            raise
        except Exception as error:  # tokenizers raises a bare Exception.
            raise self._damaged(error) from None

    @cached_property
    def table(self) -> NDArray[np.float32]:
        """(tokens, size). Each row has a mean square of 1, but padding's is zero."""
        path = self._folder() / _TABLE_FILE
        try:
            table: NDArray[np.float32] = np.load(path).astype(np.float32)
        except (OSError, ValueError, EOFError) as error:
            raise self._damaged(error) from None
        return table

    def _folder(self) -> Path:
        identity = json.dumps([self.base_model, self.base_revision, self.size])
        name = f"vectors-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
        return cached_folder(name, self._build)

    def _build(self, out: Path) -> None:
        tokenizer, weights = (
            pretrained_file(self.base_model, self.base_revision, name)
            for name in (_TOKENIZER_FILE, "model.safetensors")
        )
        with safe_open(weights, "numpy") as tensors:
            embeddings = tensors.get_tensor("shared.weight")[:VOCABULARY_SIZE]
        if not 0 < self.size <= embeddings.shape[1]:
            raise ModelError(f"Word vectors can have 1 to {embeddings.shape[1]} dimensions.")
        np.save(out / _TABLE_FILE, reduced(embeddings, self.size).astype(np.float16))
        shutil.copyfile(tokenizer, out / _TOKENIZER_FILE)

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(
            f"The word vectors in {self._folder()} cannot be loaded ({error}). "
            "Delete that folder, and it is rebuilt at the next start."
        )


def reduced(embeddings: NDArray[np.float32], size: int) -> NDArray[np.float64]:
    """The rows' directions along their `size` principal axes.

    Trained weights rely on every machine getting the same table. So the work is in float64, where
    rounding cannot swap two axes, and each axis is turned to make its largest entry positive.
    """
    rows = _normalised(embeddings.astype(np.float64))
    rows -= rows.mean(axis=0)
    axes = np.linalg.eigh(rows.T @ rows)[1][:, : -size - 1 : -1]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(size)])
    table = _normalised(rows @ axes)
    table[PADDING] = 0
    return table


def _normalised(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    scale = np.sqrt(np.square(rows).mean(axis=1, keepdims=True))
    normalised: NDArray[np.float64] = rows / scale.clip(min=1e-12)
    return normalised
