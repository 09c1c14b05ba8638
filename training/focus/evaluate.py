"""Scoring the focus network, as the bot serves it, beside the trivial rules."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from tqdm import tqdm

from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue
from training.errors import TrainingError
from training.evaluate import Report
from training.focus.baselines import just_past_last_rationale, middle_of_last_rationale
from training.focus.targets import FocusTarget, focus_targets


def evaluate_focus(folder: ModelFolder, dialogues: list[Dialogue]) -> Report:
    predictor = FocusPredictor(folder)
    targets = targets_to_score(dialogues, predictor.settings.chunks)
    predicted = predicted_chunks(predictor, targets)
    choices = {
        "Accuracy": predicted,
        "Baseline, middle of the last rationale": list(map(middle_of_last_rationale, targets)),
        "Baseline, five words past its end": list(map(just_past_last_rationale, targets)),
    }
    rows = [
        {"id": target.dialogue.id, "turn_id": target.turn.turn_id, "chunk": chunk}
        for target, chunk in zip(targets, predicted, strict=True)
    ]
    scores = {
        name: percentage(map(FocusTarget.is_right, targets, chunks))
        for name, chunks in choices.items()
    }
    return Report("given the earlier turns and their evidence", rows, scores)


def targets_to_score(dialogues: list[Dialogue], chunk_count: int) -> list[FocusTarget]:
    if not (targets := list(focus_targets(dialogues, chunk_count))):
        raise TrainingError("There is nothing to score: no turn has a rationale.")
    return targets


def predicted_chunks(predictor: FocusPredictor, targets: Sequence[FocusTarget]) -> list[int]:
    """The number of each target's likeliest chunk."""
    numbers = []
    for target in tqdm(targets, "Predicting the focus", unit=" turns"):
        passage = target.dialogue.passage
        whole = Span(0, len(passage.text))
        chances = predictor.predict(passage, whole, target.history, target.evidence)
        numbers.append(chances.index(max(chances, key=lambda chunk: chunk.probability)))
    return numbers


def percentage(outcomes: Iterable[bool]) -> float:
    return round(100 * fmean(outcomes), 2)
