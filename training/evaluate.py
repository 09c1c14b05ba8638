"""Scoring a model folder on a data file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rasa_cqg.asking.engines import Engine
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, scored_targets
from training.errors import TrainingError
from training.served import served_questions
from training.wording_scores import wording_scores

# What the engine is given beside the history: (the rationale, the answer).
GIVEN = {"answer": (True, True), "rationale": (True, False), "sentence": (False, False)}
# Whether the pattern network chooses the question word.
SERVED = {"served": False, "served+predicted-pattern": True}
_TARGETS_PER_CALL = 256


@dataclass(frozen=True)
class Report:
    setting: str
    """What the model was given."""
    rows: list[dict[str, Any]]
    scores: dict[str, float]

    def write_predictions(self, path: Path) -> None:
        path.write_text("".join(json.dumps(row) + "\n" for row in self.rows))


def evaluate_engine(engine: Engine, dialogues: list[Dialogue], given: str) -> Report:
    if given in SERVED:
        return _evaluate_served(engine, scored_targets(dialogues), with_pattern=SERVED[given])
    if given not in GIVEN:
        raise TrainingError(f"--given must be one of: {', '.join([*GIVEN, *SERVED])}.")
    with_rationale, with_answer = GIVEN[given]
    targets = scored_targets(dialogues)
    questions: list[str] = []
    with tqdm(total=len(targets), unit=" questions") as bar:
        for first in range(0, len(targets), _TARGETS_PER_CALL):
            cues = [
                target.cue(with_rationale=with_rationale, with_answer=with_answer)
                for target in targets[first : first + _TARGETS_PER_CALL]
            ]
            questions += [drafts[0].question for drafts in engine.draft(cues)]
            bar.update(len(cues))
    return wording_report(f"given the {given}", targets, questions)


def _evaluate_served(engine: Engine, targets: list[Target], *, with_pattern: bool) -> Report:
    """Scores the questions that pass the checks, since the bot asks no others."""
    questions = served_questions(engine, targets, with_pattern=with_pattern)
    if targets and not any(questions):
        raise TrainingError("There is nothing to score: no question passed the checks.")
    report = wording_report(
        "as served" + ", with the predicted pattern" * with_pattern,
        list(compress(targets, questions)),
        [question.text for question in questions if question],
    )
    report.scores["Share asked"] = round(100 * len(report.rows) / len(targets), 2)
    return report


def wording_report(setting: str, targets: Sequence[Target], questions: Sequence[str]) -> Report:
    if not targets:
        raise TrainingError(
            "There is nothing to score: no turn after a dialogue's first has a rationale and an "
            "answer other than yes, no or unknown."
        )
    rows = [
        {"id": target.dialogue.id, "turn_id": target.turn.turn_id, "prediction": question}
        for target, question in zip(targets, questions, strict=True)
    ]
    references = [target.turn.question for target in targets]
    return Report(setting, rows, wording_scores(questions, references))
