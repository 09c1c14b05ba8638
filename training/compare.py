"""Files of predictions beside the trivial baselines, with the noise in their differences."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pycocoevalcap.bleu.bleu_scorer import cook_refs, cook_test

from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, scored_targets
from training.errors import TrainingError
from training.wording_scores import tokenized, wording_scores

BASELINES: dict[str, Callable[[Target], str]] = {
    'Always "What did he do?"': lambda _: "What did he do?",
    "The last question again": lambda target: target.dialogue.turns[target.index - 1].question,
}
_RESAMPLES = 2000


def comparison(files: Sequence[Path], dialogues: list[Dialogue]) -> Iterator[str]:
    """The lines of a Markdown table, on the targets that every file has."""
    read = {str(file): _read_predictions(file) for file in files}
    targets = [t for t in scored_targets(dialogues) if all(_key(t) in p for p in read.values())]
    if not targets:
        raise TrainingError("The predictions share no turn with the data. Check --data.")
    systems = {name: [found[_key(t)] for t in targets] for name, found in read.items()}
    systems |= {name: list(map(rule, targets)) for name, rule in BASELINES.items()}
    references, first = [target.turn.question for target in targets], systems[str(files[0])]
    for name, questions in systems.items():
        scores = wording_scores(questions, references)
        if questions is first:
            yield f"| {len(targets)} targets | {' | '.join(scores)} | BLEU-4 less the first's |"
            yield "|---" * (len(scores) + 2) + "|"
        low, high = bleu_difference(questions, first, targets)
        figures = " | ".join(f"{score:.2f}" for score in scores.values())
        yield f"| {name} | {figures} | {low:+.2f} to {high:+.2f} |"


def bleu_difference(
    questions: Sequence[str], others: Sequence[str], targets: Sequence[Target]
) -> tuple[float, float]:
    """The 95% interval of a difference in BLEU-4. Whole dialogues are resampled, in pairs."""
    ours, theirs = _counts(questions, targets), _counts(others, targets)
    shares = np.full(len(ours), 1 / len(ours))
    draws = np.random.default_rng(0).multinomial(len(ours), shares, _RESAMPLES)
    low, high = np.percentile(_bleu(draws @ ours) - _bleu(draws @ theirs), [2.5, 97.5])
    return float(low), float(high)


def _counts(questions: Sequence[str], targets: Sequence[Target]) -> NDArray[np.float64]:
    """For each dialogue: its n-grams that match, all its n-grams, and its references' length."""
    references = tokenized([target.turn.question for target in targets])
    totals: dict[str, NDArray[np.float64]] = {}
    for target, question, reference in zip(targets, tokenized(questions), references, strict=True):
        found = cook_test(question, cook_refs([reference]))
        counts = np.array([*found["correct"], *found["guess"], *found["reflen"]], dtype=float)
        totals[target.dialogue.id] = totals.get(target.dialogue.id, 0) + counts
    return np.stack(list(totals.values()))


def _bleu(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    matched, written, wanted = counts[:, :4], np.maximum(counts[:, 4:8], 1), counts[:, 8]
    brevity = np.exp(np.minimum(0, 1 - wanted / written[:, 0]))
    scores: NDArray[np.float64] = 100 * brevity * (matched / written).prod(axis=1) ** 0.25
    return scores


def _key(target: Target) -> tuple[str, int]:
    return target.dialogue.id, target.turn.turn_id


def _read_predictions(file: Path) -> dict[tuple[str, int], str]:
    found = {}
    for number, line in enumerate(file.read_bytes().splitlines(), start=1):
        try:
            if line.strip():
                row = json.loads(line)
                found[row["id"], row["turn_id"]] = row["prediction"].strip()
        except (ValueError, LookupError, TypeError, AttributeError):
            raise TrainingError(
                f'{file}, line {number}: expected JSON with "id", "turn_id" and "prediction".'
            ) from None
    return found
