"""BLEU, ROUGE-L, METEOR and question-word scores, as the CCNet table reports them."""

import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from functools import cache

import spacy
from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from sklearn.metrics import accuracy_score, f1_score

_NAMED_QUESTION_WORDS = 11
# Both are slow to start.
_meteor = cache(Meteor)
_english = cache(lambda: spacy.blank("en"))


def wording_scores(predictions: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Percentages. METEOR is left out where Java is not installed."""
    predicted, wanted = (
        {n: [text] for n, text in enumerate(tokenized(questions))}
        for questions in (predictions, references)
    )
    bleu, _ = Bleu(4).compute_score(wanted, predicted, verbose=0)
    scores = {f"BLEU-{order}": score for order, score in enumerate(bleu, start=1)}
    if shutil.which("java"):
        scores["METEOR"] = _meteor().compute_score(wanted, predicted)[0]
    else:
        print("METEOR is left out: it needs Java.", file=sys.stderr)
    scores["ROUGE-L"] = Rouge().compute_score(wanted, predicted)[0]
    scores |= _question_word_scores(
        [text.partition(" ")[0] for [text] in predicted.values()],
        [text.partition(" ")[0] for [text] in wanted.values()],
    )
    return {name: round(100 * float(score), 2) for name, score in scores.items()}


def tokenized(questions: Sequence[str]) -> list[str]:
    """In lower case, with a space between tokens."""
    lowered = (" ".join(question.lower().split()) for question in questions)
    return [" ".join(token.text for token in doc) for doc in _english().tokenizer.pipe(lowered)]


def _question_word_scores(predicted: list[str], wanted: list[str]) -> dict[str, float]:
    named = {word for word, _ in Counter(wanted).most_common(_NAMED_QUESTION_WORDS)}
    predicted, wanted = ([w if w in named else "<other>" for w in ws] for ws in (predicted, wanted))
    return {
        "Question-word accuracy": accuracy_score(wanted, predicted),
        "Question-word macro-F1": f1_score(wanted, predicted, average="macro", zero_division=0),
    }
