"""One turn over REST, beside the floor: the same server and store with an action that is idle."""

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter, sleep

from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.cli.project import find_project
from rasa_cqg.cli.servers import LOOPBACK, Bot, running_bot
from rasa_cqg.passages.passage import Passage

FLOOR, THINKING, AT_ONCE = "floor", "after 3 s of thinking", "with no pause"
_TURNS = 6
_TRY_AGAIN = "Not quite. Try once more."

_IDLE_ACTION = """
from rasa_sdk import Action

class ActionIdle(Action):
    def name(self):
        return "action_idle"

    async def run(self, dispatcher, tracker, domain):
        return []
"""
_IDLE_RULE = "rules: [{rule: Floor, steps: [{intent: idle}, {action: action_idle}]}]\n"


def time_turns(passages: Sequence[Passage]) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = defaultdict(list)
    with _bot_with_an_idle_action() as bot:

        def timed(name: str, conversation: str, message: str) -> list[str]:
            started = perf_counter()
            replies = bot.send(conversation, message)
            seconds[name].append(perf_counter() - started)
            return replies

        bot.send("warm-up", "/idle")
        for number, passage in enumerate(passages):
            # The last word makes it another text, so that neither run finds the other's questions.
            for name, pause, text in (
                (THINKING, 3, passage.text),
                (AT_ONCE, 0, f"{passage.text}\nEnd"),
            ):
                conversation = f"{name}-{number}"
                bot.send(conversation, f"Quiz me on this text:\n{text}")
                for _ in range(_TURNS):
                    # A first wrong reply only earns another try. The second closes the question.
                    if not bot.send(conversation, "a reply")[0].startswith(_TRY_AGAIN):
                        continue
                    sleep(pause)
                    if not timed(name, conversation, "a reply")[-1].startswith("Question"):
                        seconds[name].pop()  # It ended the round, and made no question.
                        break
            for _ in range(_TURNS):
                sleep(3)  # Like the turns above, it then starts from an idle machine.
                timed(FLOOR, f"floor-{number}", "/idle")
    return seconds


@contextmanager
def _bot_with_an_idle_action() -> Iterator[Bot]:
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
            with running_bot(host=LOOPBACK, port=0, engine=DEFAULT_ENGINE) as bot:
                yield bot
        finally:
            os.chdir(before)
