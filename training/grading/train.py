"""Fitting the combiner over a tuned adapter, and writing both as the `grader` model."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from rasa_cqg.asking.encoders import Encoder, Entailment, Similarity
from rasa_cqg.grading.features import features
from rasa_cqg.grading.yes_no import wants_yes_or_no
from rasa_cqg.model_folders import FORMAT_VERSION, WEIGHTS_FILE, sha256_of
from training.card import named_base
from training.grading.cases import open_case
from training.grading.fitting import fit_combiner
from training.grading.remembered import Remembered
from training.grading.sources import SECOND_ANSWERS, STUDENTS, WRITTEN
from training.grading.tuning import Tuning
from training.model_writer import write_settings

SIMILARITY = {
    "base_model": "sentence-transformers/all-MiniLM-L6-v2",
    "base_revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
# How much a source's reply counts, where that is not 1.
_IMPORTANCE = {SECOND_ANSWERS: 3, WRITTEN: 3, STUDENTS: 0.5}


def write_grader(tuning: Tuning, out: Path) -> None:
    encoders = tuned_encoders(tuning)
    measured = [
        (name, features(case, *encoders), reply.is_right, _IMPORTANCE.get(name, 1))
        for name, replies in tuning.data.for_combiner.items()
        for reply in tqdm(replies, desc=name, disable=None)
        if (case := open_case(reply)) and not wants_yes_or_no(case)
    ]
    names, rows, *columns = zip(*measured, strict=True)
    table = [list(row.values()) for row in rows]
    weights = fit_combiner(*(np.array(column, np.float32) for column in (table, *columns)))
    out.mkdir(parents=True, exist_ok=True)
    save_file(weights | load_file(tuning.adapter), out / WEIGHTS_FILE)
    base = tuning.settings
    settings: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "name": "grader",
        "description": _description(tuning, Counter(names)),
        "weights_sha256": sha256_of(out / WEIGHTS_FILE),
        "model": {
            "entailment": {"base_model": base.base_model, "base_revision": base.base_revision},
            "similarity": SIMILARITY,
            "features": list(rows[0]),
        },
        "runs": [tuning.record],
        "scores": {},
    }
    write_settings(out, settings)


def tuned_encoders(tuning: Tuning) -> tuple[Entailment, Similarity]:
    """In int8, as they are served."""
    base, adapter = tuning.settings, tuning.adapter
    entailment = Encoder(base.base_model, base.base_revision, adapter)
    return (
        Entailment(Remembered(entailment, adapter.with_name(f"{sha256_of(adapter)[:12]}.db"))),
        Similarity(Remembered(Encoder(**SIMILARITY), adapter.with_name("similarity.db"))),  # type: ignore[arg-type]
    )


def _description(tuning: Tuning, counts: Counter[str]) -> str:
    base = named_base(tuning.settings.base_model, tuning.settings.base_revision)
    return "\n".join(
        [
            "Says whether a reply means what the answer does, where no rule settles it. It has two "
            f"parts: a rank-{tuning.settings.lora_rank} LoRA adapter for {base}, and a combiner "
            "with one hidden layer, over that model's outputs, word overlap and "
            f"`{SIMILARITY['base_model']}`. Both base models are Apache-2.0. English only. "
            "`docs/grading.md` has its scores, and the command that trains it.",
            "",
            "The adapter's run is described under Training. The combiner is fitted on replies "
            "that the adapter was not tuned on:",
            "",
            "| Replies | Count |",
            "|---|---|",
            *(f"| {name} | {count:,} |" for name, count in counts.items()),
            "",
            "CoQA is by Reddy, Chen and Manning, and FairytaleQA by Xu et al. SciEntsBank is from "
            "SemEval-2013 task 7, by Dzikovska et al.",
        ]
    )
