"""`python -m benchmarks [FILE...] [--only PART...]`. Run it on an otherwise idle machine."""

import argparse
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

from benchmarks import classes, commands, questions, turns
from benchmarks.documents import SIZES, time_documents
from benchmarks.grading import time_grading
from benchmarks.sample_texts import different_texts
from benchmarks.servers import bot_with_an_idle_action
from benchmarks.timing import Timings, p95, print_heading, print_row, print_timings
from rasa_cqg.asking.engines import ENGINES
from rasa_cqg.asking.questions import Plan
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.passage import Passage

_CONVERSATIONS = (100, 400, 700, 1000)


def _questions(texts: list[str]) -> None:
    timings = questions.time_questions(list(map(Passage, texts)), list(ENGINES), Plan(8))
    peer = fmean(timings[questions.PEER])
    print_timings("One question", timings, {"Times the peer's speed": lambda s: peer / fmean(s)})

    print_heading("`quiz` over 20 files", "Questions", "Seconds", "Times the peer's speed")
    for engine in ENGINES:
        count, seconds = commands.quiz_speed(different_texts(texts, 20), engine)
        print_row(f"`{engine}`", count, f"{seconds:.1f}", f"{peer * count / seconds:.2f}")

    timings = questions.time_first_questions(texts)
    short = fmean(timings[questions.SHORT])
    print_timings("First question", timings, {"Times the short text's": lambda s: fmean(s) / short})


def _turns(texts: list[str]) -> None:
    with bot_with_an_idle_action() as bot:
        timings = turns.time_turns(bot, texts) | {turns.FLOOR: turns.time_floor(bot)}
        late = turns.time_late_turns(bot, texts)
    _beside_floor("One turn", timings | {"Grading alone": time_grading()}, timings[turns.FLOOR])
    _beside_floor("The 100th turn", late, late[turns.LATE_FLOOR])


def _classes(texts: list[str]) -> None:
    with bot_with_an_idle_action() as bot:
        timings = {turns.FLOOR: turns.time_floor(bot)}
        for name, lesson in {
            "30 learners on 30 texts": classes.time_lesson(bot, different_texts(texts, 30)),
            "100 learners on one text": classes.time_lesson(bot, [f"{texts[0]}\nEnd"] * 100),
        }.items():
            timings[f"{name}: replies ({lesson.errors} errors)"] = lesson.replies
            timings[f"{name}: first questions"] = lesson.starts
    _beside_floor("A class", timings, timings[turns.FLOOR])


def _memory(texts: list[str]) -> None:
    with bot_with_an_idle_action() as bot:
        resident = classes.memory_over_conversations(bot, texts, _CONVERSATIONS)
    print_heading("Conversations", *(f"{count:,}" for count in _CONVERSATIONS))
    print_row("The action server's resident MB", *(f"{size / 1e6:,.0f}" for size in resident))


def _start_up(_: list[str]) -> None:
    timings = commands.time_start_up()
    shell = fmean(timings[commands.SHELL])
    print_timings("Start to prompt", timings, {"Times the shell's": lambda s: fmean(s) / shell})


def _files(_: list[str]) -> None:
    print_heading("Reading a file, CPU ms", *(f"{words:,} words" for words in SIZES))
    for suffix, by_size in time_documents().items():
        print_row(suffix, *(f"{1000 * seconds:,.0f}" for seconds in by_size.values()))


def _beside_floor(title: str, timings: Timings, floor_seconds: list[float]) -> None:
    floor = median(floor_seconds)
    print_timings(
        title,
        timings,
        {
            "Median in floors": lambda s: median(s) / floor,
            "p95 in floors": lambda s: p95(s) / floor,
        },
    )


_PARTS: dict[str, Callable[[list[str]], None]] = {
    "questions": _questions,
    "turns": _turns,
    "classes": _classes,
    "memory": _memory,
    "start-up": _start_up,
    "files": _files,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("files", nargs="*", type=Path, help="texts of about 300 words")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=list(_PARTS))
    arguments = parser.parse_args()
    files = arguments.files or sorted((Path(__file__).parent / "texts").glob("*"))
    texts = [read_passage(file).text for file in files]
    for part in arguments.only:
        _PARTS[part](texts)


if __name__ == "__main__":
    main()
