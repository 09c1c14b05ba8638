"""`python -m training.pattern.classes SET [DATA]` prints the `classes` setting of a run file."""

import argparse
import sys
from collections import Counter

import yaml

from rasa_cqg.asking.focus_settings import TREC_TRAINING
from rasa_cqg.errors import CqgError
from training.corpora.dialogues import Dialogue, split_by_story
from training.corpora.files import read_corpus
from training.pattern.sets import SET_NAMES, PatternSet


def class_counts(name: str, dialogues: list[Dialogue], trec: str) -> dict[str, int]:
    """Over the turns that the pattern network can train on."""
    questions = [
        turn.question
        for dialogue in dialogues
        for turn in dialogue.turns
        if turn.rationale and not turn.is_flagged
    ]
    patterns = PatternSet.learn(name, questions, trec)
    counts = Counter(patterns.label(questions))
    return {pattern: counts[pattern] for pattern in patterns.classes}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pattern.classes")
    parser.add_argument("set", choices=SET_NAMES)
    parser.add_argument("data", nargs="?", default="coqa-train")
    parser.add_argument("--trec", default=TREC_TRAINING, help="a file (default: download TREC)")
    arguments = parser.parse_args()
    try:
        training, _ = split_by_story(read_corpus(arguments.data))
        counts = class_counts(arguments.set, training, arguments.trec)
    except (CqgError, OSError) as error:
        sys.exit(f"error: {error}")
    print(yaml.safe_dump({"classes": counts}, sort_keys=False, default_flow_style=None), end="")


if __name__ == "__main__":
    main()
