"""`python -m benchmarks [FILE...]`. Run it on an otherwise idle machine."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.questions import PEER, time_questions
from benchmarks.turns import FLOOR, time_turns
from rasa_cqg.asking.engines import ENGINES
from rasa_cqg.asking.questions import Plan
from rasa_cqg.passages.files import read_passage


def _columns(seconds: list[float]) -> str:
    figures = np.mean(seconds), np.median(seconds), np.percentile(seconds, 95)
    return " | ".join([str(len(seconds)), *(f"{1000 * figure:.0f}" for figure in figures)])


def _heading(first: str, last: str) -> str:
    return f"\n| {first} | Count | Mean ms | Median ms | p95 ms | {last} |\n" + "|---" * 6 + "|"


def main() -> None:
    files = map(Path, sys.argv[1:]) if sys.argv[1:] else (Path(__file__).parent / "texts").glob("*")
    passages = [read_passage(file) for file in sorted(files)]

    questions = time_questions(passages, list(ENGINES), Plan(8))
    print(_heading("One question", "Times the peer's speed, by mean"))
    for name, seconds in questions.items():
        print(
            f"| {name} | {_columns(seconds)} | {np.mean(questions[PEER]) / np.mean(seconds):.1f} |"
        )

    turns = time_turns(passages)
    print(_heading("One turn over REST", "Times the floor, by median"))
    for name, seconds in turns.items():
        print(
            f"| {name} | {_columns(seconds)} | {np.median(seconds) / np.median(turns[FLOOR]):.1f} |"
        )


if __name__ == "__main__":
    main()
