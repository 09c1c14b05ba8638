"""Follow-up questions about any text, as a Rasa plugin and bot."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Conversation",
    "CqgError",
    "Kind",
    "ModelError",
    "Passage",
    "Question",
    "Score",
    "Span",
    "TextError",
    "Verdict",
    "ask",
    "grade",
    "read_file",
    "read_text",
]

if TYPE_CHECKING:
    from rasa_cqg.api import (
        Conversation,
        CqgError,
        Kind,
        ModelError,
        Passage,
        Question,
        Score,
        Span,
        TextError,
        Verdict,
        ask,
        grade,
        read_file,
        read_text,
    )
else:
    # Every command and both servers import this package, and most need none of the API.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("rasa_cqg.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
