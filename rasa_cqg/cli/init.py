"""`rasa-cqg init`: a bot project of one's own."""

import os
import shlex
from pathlib import Path

from rasa_cqg.bot.template import LIBRARY, template_files
from rasa_cqg.errors import CqgError

_IGNORE_FILE = Path(".gitignore")
# The store holds learners' texts and replies.
_IGNORED = b"/conversations.db*\n/models/*.tar.gz\n/results/\n.rasa/\n__pycache__/\n"


def init_project(folder: Path) -> None:
    """Writes nothing if any of the bot's files is there already."""
    files = template_files()
    if taken := [str(name) for name in files if os.path.lexists(folder / name)]:
        raise CqgError(
            f"{folder} already has {', '.join(taken)}. Nothing was written. Choose a new folder, "
            "or see docs/your-bot.md to add the quiz to a bot that exists."
        )
    if not os.path.lexists(folder / _IGNORE_FILE):
        files[_IGNORE_FILE] = _IGNORED
    try:
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with (folder / name).open("xb") as file:
                file.write(content)
    except OSError as error:
        raise CqgError(f"Cannot write in {folder}: {error.strerror}.") from None
    print(
        f"Wrote a bot in {folder}. Its texts and quizzes go in {folder / LIBRARY}. To try it:\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  rasa-cqg chat"
    )
