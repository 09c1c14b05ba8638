"""Li and Roth's six answer classes, labelled by a classifier trained on their TREC questions.

`python -m training.pattern.answer_classes [TRAINING [TEST]]` prints its accuracy.
"""

import argparse
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

from rasa_cqg.asking.focus_settings import TREC_TRAINING
from training.corpora.trec import CLASS_NAMES, read_trec
from training.errors import TrainingError
from training.pattern.question_words import words_of

CLASSES = tuple(CLASS_NAMES.values())


def label(questions: Sequence[str], trec: str) -> list[str]:
    return list(map(str, _classifier(trec).predict(questions))) if questions else []


def accuracy(training: str, test: str) -> float:
    questions, classes = read_trec(test)
    return 100 * float(_classifier(training).score(questions, classes))


@cache
def _classifier(trec: str) -> Any:
    # Imported here: training from prepared arrays must work without scikit-learn.
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    words_and_pairs = TfidfVectorizer(tokenizer=_tokens, token_pattern=None, ngram_range=(1, 2))
    return make_pipeline(words_and_pairs, LinearSVC(random_state=0)).fit(*read_trec(trec))


def _tokens(question: str) -> list[str]:
    """Marks the start, where a word says most, and splits "what's" as TREC does."""
    return ["<start>", *" ".join(words_of(question)).replace("'", " ").split()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.pattern.answer_classes")
    parser.add_argument("training", nargs="?", default=TREC_TRAINING)
    parser.add_argument("test", nargs="?", default="trec-test")
    try:
        print(f"Accuracy: {accuracy(**vars(parser.parse_args())):.1f}")
    except (TrainingError, OSError) as error:
        sys.exit(f"error: {error}")
