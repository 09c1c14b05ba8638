"""Which bot project the commands run."""

from pathlib import Path

import rasa_cqg
from rasa_cqg.errors import CqgError


def find_project() -> Path:
    """The working directory if it is a bot that uses the plugin, or else the checkout."""
    for folder in (Path.cwd(), Path(rasa_cqg.__file__).parent.parent):
        config = folder / "config.yml"
        if config.is_file() and b"QuizPolicy" in config.read_bytes():
            return folder
    raise CqgError("Run this in a bot's folder: one whose config.yml names QuizPolicy.")
