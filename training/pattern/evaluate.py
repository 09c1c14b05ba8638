"""Scoring the pattern network, beside always answering the commonest class."""

from operator import eq

from sklearn.metrics import f1_score
from tqdm import tqdm

from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.pattern_predictor import PatternPredictor
from rasa_cqg.model_folders import ModelFolder
from training.corpora.dialogues import Dialogue
from training.errors import TrainingError
from training.evaluate import Report
from training.focus.evaluate import percentage, predicted_chunks, targets_to_score
from training.pattern.sets import PatternSet
from training.stored_tags import StoredTagger

GIVEN = ("gold-focus", "predicted-focus")


def evaluate_pattern(
    folder: ModelFolder, patterns: PatternSet, dialogues: list[Dialogue], given: str
) -> Report:
    if given not in GIVEN:
        raise TrainingError(f"--given must be one of: {', '.join(GIVEN)}.")
    predictor = PatternPredictor(folder, StoredTagger())
    if given == "gold-focus":
        targets = targets_to_score(dialogues, predictor.settings.chunks)
        chunks = [target.gold_chunk for target in targets]
    else:
        focus = FocusPredictor(ModelFolder.find("focus"))
        targets = targets_to_score(dialogues, focus.settings.chunks)
        numbers = predicted_chunks(focus, targets)
        chunks = [target.chunks[number] for target, number in zip(targets, numbers, strict=True)]

    wanted = patterns.label([target.turn.question for target in targets])
    predicted = [
        predictor.likeliest(target.dialogue.passage, chunk, target.history)
        for target, chunk in zip(tqdm(targets, unit=" turns"), chunks, strict=True)
    ]
    counts = predictor.settings.classes
    commonest = max(counts, key=counts.__getitem__)
    rows = [
        {"id": target.dialogue.id, "turn_id": target.turn.turn_id, "pattern": pattern}
        for target, pattern in zip(targets, predicted, strict=True)
    ]
    scores = {
        "Accuracy": percentage(map(eq, predicted, wanted)),
        "Macro-F1": round(100 * f1_score(wanted, predicted, average="macro", zero_division=0), 2),
        f'Baseline, always "{commonest}"': percentage(label == commonest for label in wanted),
    }
    return Report(f"{patterns.name}, given the {given.replace('-', ' ')}", rows, scores)
