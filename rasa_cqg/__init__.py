"""Follow-up questions about any text, as a Rasa plugin and bot."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rasa_cqg.api import Conversation as Conversation
    from rasa_cqg.api import ask as ask
    from rasa_cqg.api import grade as grade
    from rasa_cqg.api import read_file as read_file
    from rasa_cqg.api import read_text as read_text
    from rasa_cqg.asking.questions import Kind as Kind
    from rasa_cqg.asking.questions import Question as Question
    from rasa_cqg.errors import CqgError as CqgError
    from rasa_cqg.errors import ModelError as ModelError
    from rasa_cqg.errors import TextError as TextError
    from rasa_cqg.grading.verdicts import Verdict as Verdict
    from rasa_cqg.passages.passage import Passage as Passage
    from rasa_cqg.passages.spans import Span as Span
    from rasa_cqg.tutoring.score import Score as Score
else:
    # Imported on use: every command and both servers import this package, and need none of it.
    _NAMES_BY_MODULE = {
        "api": ["Conversation", "ask", "grade", "read_file", "read_text"],
        "asking.questions": ["Kind", "Question"],
        "errors": ["CqgError", "ModelError", "TextError"],
        "grading.verdicts": ["Verdict"],
        "passages.passage": ["Passage"],
        "passages.spans": ["Span"],
        "tutoring.score": ["Score"],
    }
    _MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
