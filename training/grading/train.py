"""Training the `grader` model, which judges the replies that no rule settles."""

import random
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from tqdm import tqdm

from rasa_cqg.grading.comparison import comparisons
from rasa_cqg.grading.encoders import Entailment, Similarity
from rasa_cqg.grading.features import features
from rasa_cqg.grading.lists import listed_items
from rasa_cqg.grading.pasting import is_pasted
from rasa_cqg.grading.rules import by_rules
from rasa_cqg.grading.yes_no import wants_yes_or_no
from rasa_cqg.model_folders import FORMAT_VERSION, WEIGHTS_FILE, sha256_of
from training.corpora.files import read_corpus
from training.grading import coqa_replies
from training.grading.fitting import fit_combiner
from training.grading.replies import Reply, read_replies, read_scientsbank
from training.model_writer import write_settings

ENTAILMENT = {
    "base_model": "cross-encoder/nli-deberta-v3-xsmall",
    "base_revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24",
}
SIMILARITY = {
    "base_model": "sentence-transformers/all-MiniLM-L6-v2",
    "base_revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
EXAMPLES = Path(__file__).with_name("examples.jsonl")

# A source's replies, and how much each of them counts.
Source = tuple[list[Reply], float]


def train_grader(coqa: str, semeval: Path, out: Path) -> None:
    sources = read_sources(coqa, semeval)
    encoders = Entailment(**ENTAILMENT), Similarity(**SIMILARITY)
    measured = [
        (name, row, reply.is_right, importance)
        for name, (replies, importance) in sources.items()
        for reply in tqdm(replies, desc=name, disable=None)
        if (row := open_features(reply, *encoders))
    ]
    names, rows, *columns = zip(*measured, strict=True)
    table = [list(row.values()) for row in rows]
    weights = fit_combiner(*(np.array(column, np.float32) for column in (table, *columns)))
    out.mkdir(parents=True, exist_ok=True)
    save_file(weights, out / WEIGHTS_FILE)
    settings: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "name": "grader",
        "description": _description({name: names.count(name) for name in sources}),
        "weights_sha256": sha256_of(out / WEIGHTS_FILE),
        "model": {"entailment": ENTAILMENT, "similarity": SIMILARITY, "features": list(rows[0])},
        "runs": [],
        "scores": {},
    }
    write_settings(out, settings)


def read_sources(coqa: str, semeval: Path) -> dict[str, Source]:
    students = read_scientsbank(semeval, "train")
    dialogues, rng = read_corpus(coqa), random.Random(0)

    def some(items: Any, count: int) -> list[Any]:
        items = list(items)
        return rng.sample(items, min(count, len(items)))

    few = some(dialogues, 800)
    short = coqa_replies.rationale_replies(few, coqa_replies.SHORT)
    long = coqa_replies.rationale_replies(few, coqa_replies.LONG)
    return {
        "CoQA, a second person's answer": (list(coqa_replies.second_answers(dialogues)), 3),
        "CoQA, a short rationale": (some(short, 2000), 1),
        "CoQA, another turn's answer": (some(coqa_replies.neighbours_answers(few, rng), 2000), 1.5),
        "CoQA, part of a name": (some(coqa_replies.name_replies(few, rng), 300), 1),
        "CoQA, a longer rationale": (some(long, 700), 1),
        "SciEntsBank's train split": (students, 0.5),
        "Written for this project, model-labelled": (read_replies(EXAMPLES), 4),
    }


def open_features(
    reply: Reply, entailment: Entailment, similarity: Similarity
) -> dict[str, float] | None:
    """None for a reply that the combiner would not see as a whole."""
    if is_pasted(reply.text, reply.references, reply.evidence):
        return None
    cases = comparisons(reply.question, reply.references, reply.text, reply.evidence)
    if not cases or wants_yes_or_no(cases[0]) or by_rules(cases[0]) or listed_items(cases[0]):
        return None
    return features(cases[0], entailment, similarity)


def _description(counts: dict[str, int]) -> str:
    return "\n".join(
        [
            "Says whether a reply means what the answer does, where no rule settles it. It is a "
            "network with one hidden layer, over word overlap and the outputs of "
            f"`{ENTAILMENT['base_model']}` and `{SIMILARITY['base_model']}` (both Apache-2.0), "
            "which are not tuned. English only. `docs/grading.md` has its scores, and the "
            "command that trains it.",
            "",
            "| Training replies | Count |",
            "|---|---|",
            *(f"| {name} | {count:,} |" for name, count in counts.items()),
            "",
            "CoQA is by Reddy, Chen and Manning. Its texts have a licence for each domain, and "
            "RACE's allows non-commercial research only. SciEntsBank is from SemEval-2013 task 7, "
            "by Dzikovska et al., under CC BY-SA 3.0.",
        ]
    )
