from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class T5Settings:
    base_model: str
    """A Hugging Face name, or a folder."""
    base_revision: str | None = None
    lora_rank: int = 16
    lora_alpha: int = 32
    min_answer_f1: float = 0.4
    """Turns whose typed answer matches no part of the rationale this well are left out."""
