"""The `model` settings of the focus and pattern networks, as training writes them for serving."""

from dataclasses import dataclass

from rasa_cqg.asking.word_vectors import BASE_MODEL, BASE_REVISION, WordVectors
from rasa_cqg.errors import ModelError

TREC_TRAINING = "trec-train"


@dataclass(frozen=True, kw_only=True)
class ReaderSettings:
    base_model: str = BASE_MODEL
    """A Hugging Face name, or a folder. Only its tokenizer and embeddings are used."""
    base_revision: str | None = BASE_REVISION
    vector_size: int = 64
    state_size: int = 32
    """Of both directions of a LSTM together."""
    dropout: float = 0.0
    chunks: int = 5

    def __post_init__(self) -> None:
        if self.chunks < 1:
            raise ModelError("chunks must be above 0.")
        if self.state_size < 2 or self.state_size % 2:
            raise ModelError("state_size must be even and above 0.")
        if not 0 <= self.dropout < 1:
            raise ModelError("dropout must be at least 0 and below 1.")

    def word_vectors(self) -> WordVectors:
        return WordVectors(self.base_model, self.base_revision, self.vector_size)


@dataclass(frozen=True, kw_only=True)
class FocusSettings(ReaderSettings):
    token_loss_weight: float = 1.0
    """Of the loss for finding the rationale's own tokens, beside that for finding its chunk."""


@dataclass(frozen=True, kw_only=True)
class PatternSettings(ReaderSettings):
    pattern_set: str
    # Without parameters, because the run file's reader checks values with `isinstance`.
    classes: dict  # type: ignore[type-arg]
    """Each class, and how many training turns have it."""
    class_cap: int | None = None
    """The most examples of one class to train on."""
    trec: str = TREC_TRAINING
    """For `answer-class`: a file of labelled questions, or the official one's name."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.class_cap is not None and self.class_cap < 1:
            raise ModelError("class_cap must be above 0.")
        for name, count in self.classes.items():
            if not (isinstance(name, str) and isinstance(count, int) and count >= 0):
                raise ModelError(f"classes: expected a name and a count, not {name!r}: {count!r}.")
