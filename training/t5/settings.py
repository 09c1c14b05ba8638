from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class T5Settings:
    base_model: str
    """A Hugging Face name, or a folder."""
    base_revision: str | None = None
    encoder_blocks: list | None = None  # type: ignore[type-arg]
    decoder_blocks: list | None = None  # type: ignore[type-arg]
    """The base model's blocks to keep, counted from 0. None keeps all."""
    teacher: str | None = None
    """The folder of a `t5` model whose questions are learnt too."""
    lora_rank: int = 16
    lora_alpha: int = 32
    dropout: float = 0.0
    """It only slows a run that sees each example about once."""
    min_answer_f1: float = 0.4
    """Turns whose typed answer matches no part of the rationale this well are left out."""
    coqa_style_share: float = 1.0
    """The share of turns learnt as they were asked. A lower one favours the clear styles."""
    clear_style_share: float = 1.0
    """The share kept of the corpora's lessons in the clear styles. Model-written ones all stay."""
    verdict_share: float = 1.0
    """The share kept of the corpora's lessons in answering a yes/no question."""
    draws: int = 1
    """How often the lessons are drawn, each time with other shares and other marks hidden."""
    opening_weight: float = 2.0
    """How many tokens a question's first one counts as in the loss."""
