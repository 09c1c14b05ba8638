"""Settings of the networks that word a question. docs/ccnet.md explains each."""

from dataclasses import dataclass

from rasa_cqg.errors import ModelError

_MAY_BE_ZERO = ("dropout", "coverage_weight", "tokens_before", "tokens_after")


@dataclass(frozen=True, kw_only=True)
class WordingSettings:
    base_model: str
    """Where the tokenizer and the frozen word vectors come from: a name or a folder."""
    base_revision: str | None = None
    vector_size: int = 300
    hidden_size: int = 320
    """Of the decoder, and of both directions of an encoder together."""
    encoder_layers: int = 2
    output_tokens: int = 4000
    """How many of the questions' commonest tokens can be generated. The rest must be copied."""
    dropout: float = 0.3
    coverage_weight: float = 0.1

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) in (int, float):
                may_be_zero = name in _MAY_BE_ZERO
                if value < 0 or (value == 0 and not may_be_zero):
                    raise ModelError(f"{name} must be {'at least' if may_be_zero else 'above'} 0.")
        if self.hidden_size % 2:
            raise ModelError("hidden_size must be even: each direction of an encoder has half.")
        if self.dropout >= 1:
            raise ModelError("dropout must be below 1.")


@dataclass(frozen=True, kw_only=True)
class CcnetSettings(WordingSettings):
    history_attention: bool = True
    """Word- and sentence-level attention. Off in BaseNet and QTNet."""
    question_word_loss: bool = True
    """Off in BaseNet and WSNet."""
    chunks: int = 5
    history_turns: int = 3
    tokens_before: int = 32
    tokens_after: int = 12
    """With `tokens_before`, how much of the passage is read on each side of the focus."""
    feature_size: int = 16


@dataclass(frozen=True, kw_only=True)
class AnswerFreeSettings(WordingSettings):
    # Without parameters, because the run file's reader checks values with `isinstance`.
    pattern_sets: list  # type: ignore[type-arg]
    """The names of the sets whose patterns it learns to follow."""
    trec: str | None = None
    """For `answer-class`: a file of labelled questions. Without one, TREC is downloaded."""
    chunks: int = 5
