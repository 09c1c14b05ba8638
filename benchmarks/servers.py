"""Our bot with one more action, which does nothing. A turn of that action is the floor."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.cli.project import find_project
from rasa_cqg.cli.servers import LOOPBACK, Bot, running_bot

IDLE = "/idle"

_IDLE_ACTION = """
from rasa_sdk import Action

class ActionIdle(Action):
    def name(self):
        return "action_idle"

    async def run(self, dispatcher, tracker, domain):
        return []
"""
_IDLE_RULE = "rules: [{rule: Floor, steps: [{intent: idle}, {action: action_idle}]}]\n"


@contextmanager
def in_a_scratch_project() -> Iterator[None]:
    """So that no benchmark writes to the real store."""
    ours, before = find_project(), Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for name in ("config.yml", "endpoints.yml", "credentials.yml"):
            shutil.copy(ours / name, copy)
        shutil.copytree(ours / "bot_project", copy / "bot_project")
        (copy / "bot_project/data/idle.yml").write_text(_IDLE_RULE)
        (copy / "actions.py").write_text((ours / "actions.py").read_text() + _IDLE_ACTION)
        domain = (ours / "domain.yml").read_text().replace("\nintents:", "\nintents:\n  - idle")
        (copy / "domain.yml").write_text(
            domain.replace("\nactions:", "\nactions:\n  - action_idle")
        )
        os.chdir(copy)
        try:
            yield
        finally:
            os.chdir(before)


@contextmanager
def bot_with_an_idle_action() -> Iterator[Bot]:
    with in_a_scratch_project(), running_bot(host=LOOPBACK, port=0, engine=DEFAULT_ENGINE) as bot:
        bot.send("warm-up", IDLE)
        yield bot
