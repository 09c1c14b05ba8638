"""Tuning the entailment model's adapter, in the project's training loop."""

import hashlib
import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import set_seed
from safetensors.torch import save_file
from tqdm import tqdm

from training.arrays import Example, Examples
from training.checkpoints import Progress
from training.entailment import AdaptedEntailment, AdapterSettings, pair_tokenizer
from training.grading.cases import closest_case, open_case
from training.grading.replies import Reply
from training.grading.sources import WRITTEN, Data, Sources
from training.loop import Trainer, make_accelerator
from training.run_file import Schedule

# They are few, and have the synonyms and near misses that the corpora lack.
_WRITTEN_REPEATS = 3
_HELD_OUT_PER_SOURCE = 100


@dataclass(frozen=True)
class Tuning:
    settings: AdapterSettings
    schedule: Schedule
    data: Data
    work: Path

    @property
    def adapter(self) -> Path:
        return self._run_folder / "adapter.safetensors"

    @property
    def record(self) -> dict[str, Any]:
        """The run that made `adapter`, for the model's card."""
        record: dict[str, Any] = json.loads((self._run_folder / "run.json").read_text())
        return record

    def prepare(self) -> Path:
        """Turns the replies into arrays, once, and returns their folder."""
        folder = self.work / "arrays" / f"grader-{self._arrays_key}"
        if (folder / "data.json").exists():
            return folder
        sources, rng = self.data.for_adapter(), random.Random(0)
        sources[WRITTEN] = sources[WRITTEN] * _WRITTEN_REPEATS
        held_out = {
            name: rng.sample(replies, min(len(replies), _HELD_OUT_PER_SOURCE))
            for name, replies in self.data.for_combiner.items()
        }
        folder.mkdir(parents=True, exist_ok=True)
        summary = self.data.summary()
        parts = {"training": (sources, self.data.for_support()), "held_out": (held_out, [])}
        for part, replies in parts.items():
            examples = Examples.collect(tqdm(self._examples(*replies), part, disable=None))
            examples.save(folder / f"{part}.safetensors")
            summary[part]["examples"] = len(examples)
        (folder / "data.json").write_text(json.dumps(summary))
        return folder

    def run(self) -> None:
        """Resumes from its checkpoint, so a finished run costs nothing."""
        arrays, accelerator = self.prepare(), make_accelerator()
        is_mixed = accelerator.mixed_precision == "bf16"
        set_seed(self.schedule.seed)
        model = AdaptedEntailment(
            self.settings, frozen_dtype=torch.bfloat16 if is_mixed else torch.float32
        )

        def keep(progress: Progress) -> None:
            record = {
                "schedule": asdict(self.schedule),
                "data": json.loads((arrays / "data.json").read_text()),
                "hardware": f"{accelerator.device.type.upper()}, {'bf16' if is_mixed else 'fp32'}",
                "progress": asdict(progress),
            }
            save_file(model.adapter(), self.adapter)
            (self._run_folder / "run.json").write_text(json.dumps(record))

        self._run_folder.mkdir(parents=True, exist_ok=True)
        checkpoint = self._run_folder / "checkpoint.pt"
        Trainer(model, self.schedule, accelerator, checkpoint=checkpoint, progress=Progress()).run(
            Examples.load(arrays / "training.safetensors"),
            Examples.load(arrays / "held_out.safetensors"),
            on_best=keep,
        )

    def _examples(self, sources: Sources, supported: list[Reply]) -> Iterator[Example]:
        tokenizer = pair_tokenizer(self.settings)

        def example(premise: str, hypothesis: str, reply: Reply) -> Example:
            return {"ids": tokenizer.encode(premise, hypothesis).ids, "is_right": [reply.is_right]}

        for reply in (reply for replies in sources.values() for reply in replies):
            if case := open_case(reply):
                yield example(case.said, case.expected, reply)
        for reply in supported:
            if (case := closest_case(reply)) and case.shown:
                yield example(case.shown, case.said, reply)

    @cached_property
    def _arrays_key(self) -> str:
        return _key(self.data.checksums(), self.settings.base_model, self.settings.base_revision)

    @property
    def _run_folder(self) -> Path:
        """Differs with the data or any setting, so a changed run never resumes an old one."""
        key = _key(self._arrays_key, self.settings, self.schedule)
        return self.work / "checkpoints" / f"grader-{key}"


def _key(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
