"""Scoring the answer-free model on CCNet's targets. `--given` is FOCUS[+PATTERN[=FOLDER]]."""

import random
from pathlib import Path

from rasa_cqg.asking.answer_free import AnswerFreeWriter, Pattern, Prompt
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.focus_settings import PatternSettings
from rasa_cqg.asking.pattern_predictor import PatternPredictor
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.spans import Span
from training.answer_free.targets import with_chunks
from training.corpora.dialogues import Dialogue
from training.corpora.targets import scored_targets
from training.errors import TrainingError
from training.evaluate import Report, wording_report
from training.focus.evaluate import predicted_chunks
from training.focus.targets import FocusTarget
from training.folders import named_folder
from training.pattern.task import PatternTask
from training.stored_tags import StoredTagger

FOCUSES = ("whole-passage", "random-focus", "predicted-focus", "gold-focus")
PATTERNS = ("predicted-pattern", "gold-pattern")


def evaluate_answer_free(folder: ModelFolder, dialogues: list[Dialogue], given: str) -> Report:
    kinds, _, pattern_path = given.partition("=")
    focus, _, pattern = kinds.partition("+")
    takes_pattern = focus in FOCUSES[1:] and pattern in PATTERNS
    if given not in FOCUSES and not takes_pattern:
        raise TrainingError(
            f"--given must be one of: {', '.join(FOCUSES)}. A focus may be followed by "
            f"+{' or +'.join(PATTERNS)}, and that by =FOLDER to choose the pattern model."
        )
    writer, targets = AnswerFreeWriter(folder), scored_targets(dialogues)
    chunked = with_chunks(targets, writer.settings.chunks)
    setting = f"given the {focus.replace('-', ' ')}"
    pattern_model = _pattern_model(pattern_path, writer) if pattern else None
    spans = _focuses(focus, chunked, writer.settings.chunks)
    prompts = [Prompt(s.of(t.dialogue.passage.text)) for t, s in zip(targets, spans, strict=True)]
    if pattern_model:
        set_name = pattern_model.settings["model"]["pattern_set"]
        setting += f" and the {pattern.replace('-', ' ')} from {set_name}"
        names = _patterns(pattern, pattern_model, chunked, spans)
        prompts = [
            Prompt(prompt.focus, Pattern(set_name, name))
            for prompt, name in zip(prompts, names, strict=True)
        ]
    return wording_report(setting, targets, writer.questions(prompts))


def _focuses(kind: str, targets: list[FocusTarget], chunk_count: int) -> list[Span]:
    if kind == "whole-passage":
        return [Span(0, len(target.dialogue.passage.text)) for target in targets]
    if kind == "gold-focus":
        return [target.gold_chunk for target in targets]
    if kind == "random-focus":
        chance = random.Random(0)
        return [chance.choice(target.chunks) for target in targets]
    predictor = FocusPredictor(ModelFolder.find("focus"))
    if predictor.settings.chunks != chunk_count:
        raise TrainingError(
            f"The focus model has {predictor.settings.chunks} chunks, and this one {chunk_count}."
        )
    numbers = predicted_chunks(predictor, targets)
    return [target.chunks[number] for target, number in zip(targets, numbers, strict=True)]


def _pattern_model(path: str, writer: AnswerFreeWriter) -> ModelFolder:
    """It holds the set's classes, so gold patterns need it too."""
    folder = named_folder("pattern", Path(path) if path else None)
    if (name := folder.settings["model"]["pattern_set"]) not in writer.settings.pattern_sets:
        raise TrainingError(f"This answer-free model was not trained on the {name} patterns.")
    return folder


def _patterns(
    kind: str, folder: ModelFolder, targets: list[FocusTarget], focuses: list[Span]
) -> list[str]:
    if kind == "gold-pattern":
        patterns = PatternTask(PatternSettings(**folder.settings["model"])).patterns
        return patterns.label([target.turn.question for target in targets])
    predictor = PatternPredictor(folder, StoredTagger())
    return [
        predictor.likeliest(target.dialogue.passage, focus, target.history)
        for target, focus in zip(targets, focuses, strict=True)
    ]
