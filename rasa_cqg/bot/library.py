"""Where the bot's texts are. The action server reads them, and the web page lists them."""

import os
from pathlib import Path

from rasa_cqg.bot.template import LIBRARY
from rasa_cqg.passages.library import Library


def configured_library() -> Library:
    return Library(Path(os.environ.get("RASA_CQG_LIBRARY") or LIBRARY))
