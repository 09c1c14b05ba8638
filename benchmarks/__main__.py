"""`python -m benchmarks [FILE...]`. Run it on an otherwise idle machine."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean, median

import numpy as np

from benchmarks.documents import SIZES, time_documents
from benchmarks.grading import time_grading
from benchmarks.questions import PEER, time_questions
from benchmarks.turns import FLOOR, time_turns
from rasa_cqg.asking.engines import ENGINES
from rasa_cqg.asking.questions import Plan
from rasa_cqg.passages.files import read_passage


def _print_table(
    first: str, last: str, rows: Mapping[str, list[float]], ratio: Callable[[list[float]], float]
) -> None:
    print(f"\n| {first} | Count | Mean ms | Median ms | p95 ms | {last} |\n" + "|---" * 6 + "|")
    for name, seconds in rows.items():
        figures = fmean(seconds), median(seconds), np.percentile(seconds, 95)
        columns = " | ".join(f"{1000 * figure:.0f}" for figure in figures)
        print(f"| {name} | {len(seconds)} | {columns} | {ratio(seconds):.2f} |", flush=True)


def main() -> None:
    files = map(Path, sys.argv[1:]) if sys.argv[1:] else (Path(__file__).parent / "texts").glob("*")
    passages = [read_passage(file) for file in sorted(files)]

    questions = time_questions(passages, list(ENGINES), Plan(8))
    peer = fmean(questions[PEER])
    heading = "Times the peer's speed, by mean"
    _print_table("One question", heading, questions, lambda seconds: peer / fmean(seconds))

    turns = {**time_turns(passages), "grading alone": time_grading()}
    floor = median(turns[FLOOR])
    heading = "Times the floor, by median"
    _print_table("One turn over REST", heading, turns, lambda seconds: median(seconds) / floor)

    print("\n| Reading a file, ms |", *(f"{words:,} words |" for words in SIZES))
    print("|---" * (1 + len(SIZES)) + "|")
    for suffix, by_size in time_documents().items():
        print(f"| {suffix} |", *(f"{1000 * seconds:.0f} |" for seconds in by_size.values()))


if __name__ == "__main__":
    main()
