"""The commands, timed as a user waits for them: start-up and loading included."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

import pexpect

from benchmarks.servers import in_a_scratch_project
from benchmarks.timing import Timings, timed

SHELL = "`rasa shell`"
_BIN = Path(sys.executable).parent
_STARTS = 2


def quiz_speed(texts: Sequence[str], engine: str) -> tuple[int, float]:
    """How many questions `quiz` wrote for a file of each text, and in how many seconds."""
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{number}.txt") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        command = [str(_BIN / "rasa-cqg"), "quiz", "--format", "jsonl", "--engine", engine]
        seconds, done = timed(
            lambda: subprocess.run([*command, *files], capture_output=True, check=True)
        )
    return sum(len(json.loads(line)["questions"]) for line in done.stdout.splitlines()), seconds


def time_start_up() -> Timings:
    """To the first prompt. `rasa shell` has the same Rasa model, and no action server to start."""
    chat, shell = ["rasa-cqg", "chat"], ["rasa", "shell", "-i", "127.0.0.1", "-p", "0"]
    with in_a_scratch_project():
        _time_to_prompt(chat)  # The first start trains Rasa's model.
        pairs = [(_time_to_prompt(chat), _time_to_prompt(shell)) for _ in range(_STARTS)]
    return {"`rasa-cqg chat`": [pair[0] for pair in pairs], SHELL: [pair[1] for pair in pairs]}


def _time_to_prompt(command: list[str]) -> float:
    started = perf_counter()
    with pexpect.spawn(str(_BIN / command[0]), command[1:], timeout=600) as terminal:
        terminal.expect("Your input")
        return perf_counter() - started
