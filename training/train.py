"""One run, from a data file to a model folder."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import set_seed
from safetensors.torch import load_file
from tqdm import tqdm

from rasa_cqg.model_folders import ModelFolder, sha256_of
from rasa_cqg.networks.question_writer import QuestionWriter
from training.arrays import Examples
from training.checkpoints import Progress, load_trained_weights, trained_weights
from training.corpora.dialogues import split_by_story
from training.corpora.files import corpus_path, read_corpus
from training.corpora.licences import LICENCES
from training.errors import TrainingError
from training.loop import Trainer, make_accelerator
from training.model_writer import write_model
from training.run_file import Schedule, read_run_file
from training.tasks import Task, task_class


@dataclass(frozen=True)
class Run:
    name: str
    task: Task
    schedule: Schedule
    data: Sequence[str]
    work: Path

    @classmethod
    def plan(
        cls, name: str, *, config: Path, data: Sequence[str], work: Path, minutes: float | None
    ) -> "Run":
        task = task_class(name)
        schedule, settings = read_run_file(config, task.Settings)
        if minutes is not None:
            schedule = replace(schedule, budget_minutes=minutes)
        return cls(name, task(settings), schedule, data, work)

    @cached_property
    def _data_key(self) -> str:
        """A task may name `teachers`, models whose output is part of its data."""
        teachers = [folder.weights for folder in getattr(self.task, "teachers", [])]
        return "".join(map(sha256_of, [*map(corpus_path, self.data), *teachers]))

    @property
    def _arrays_key(self) -> str:
        """A task may name the `example_settings`. Runs that differ in others then share arrays."""
        settings = asdict(self.task.settings)
        names = getattr(self.task, "example_settings", settings)
        return _digest([self._data_key, {name: settings[name] for name in names}])

    @property
    def key(self) -> str:
        """Differs with the data or any setting, so a changed run never resumes an old one."""
        return _digest(
            [_digest([self._data_key, asdict(self.task.settings)]), asdict(self.schedule)]
        )

    def prepare(self) -> Path:
        """Turns the data into arrays, once, and returns their folder."""
        folder = self.work / "arrays" / f"{self.name}-{self._arrays_key}"
        if (folder / "data.json").exists():
            return folder
        dialogues = read_corpus(*self.data)
        sources = sorted({dialogue.source or "unnamed" for dialogue in dialogues})
        summary: dict[str, Any] = {
            "file": ", ".join(corpus_path(file).name for file in self.data),
            "licences": {source: LICENCES.get(source, "not known") for source in sources},
        }
        folder.mkdir(parents=True, exist_ok=True)
        for part, stories in zip(("training", "held_out"), split_by_story(dialogues), strict=True):
            rows = tqdm(self.task.examples(stories), f"Preparing {part}", unit=" examples")
            if not (examples := Examples.collect(rows)):
                raise TrainingError(
                    f"{summary['file']}: no {part} story has a usable turn. "
                    "docs/training.md says what each model learns from."
                )
            examples.save(folder / f"{part}.safetensors")
            summary[part] = {"dialogues": len(stories), "examples": len(examples)}
        (folder / "data.json").write_text(json.dumps(summary))
        return folder

    def train(self, out: Path, *, start_from: Path | None, stage_minutes: float) -> None:
        accelerator = make_accelerator()
        with accelerator.main_process_first():
            arrays = self.prepare()
        set_seed(self.schedule.seed)
        is_mixed = accelerator.mixed_precision == "bf16"
        model = self.task.network(frozen_dtype=torch.bfloat16 if is_mixed else torch.float32)
        training = Examples.load(arrays / "training.safetensors")
        progress, earlier_runs = self._start(model, start_from, training)
        precision = "bf16" if is_mixed else "fp32"
        has_cuda = accelerator.device.type == "cuda"
        device = (
            torch.cuda.get_device_name() if has_cuda else f"{torch.get_num_threads()} CPU threads"
        )

        def keep(progress: Progress) -> None:
            record = {
                "key": self.key,
                "schedule": asdict(self.schedule),
                "data": json.loads((arrays / "data.json").read_text()),
                "hardware": f"{accelerator.num_processes} × {device}, {precision}",
                "progress": asdict(progress),
            }
            weights = trained_weights(model) | _counted_state(model)
            write_model(out, self.name, self.task, weights, [*earlier_runs, record])

        lineage = _digest([self.key, earlier_runs, str(out.resolve())])
        checkpoint = self.work / "checkpoints" / f"{self.name}-{lineage}.pt"
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        trainer = Trainer(
            model, self.schedule, accelerator, checkpoint=checkpoint, progress=progress
        )
        set_seed(self.schedule.seed + trainer.progress.steps, device_specific=True)
        trainer.run(
            training,
            Examples.load(arrays / "held_out.safetensors"),
            on_best=keep,
            stage_minutes=stage_minutes,
        )
        accelerator.print(f"The model with the lowest held-out loss is in {out}.")
        accelerator.end_training()

    def _start(
        self, model: torch.nn.Module, folder: Path | None, training: Examples
    ) -> tuple[Progress, list[Any]]:
        """Loads a model folder. If this same run wrote it, the run goes on from that point."""
        if folder is None:
            if isinstance(model, QuestionWriter):
                model.choose_tokens(training.batch(range(len(training)))["question"])
            return Progress(), []
        start = ModelFolder.open(folder)
        weights = load_file(start.weights)
        counted = {name: weights.pop(name) for name in _counted_state(model) if name in weights}
        load_trained_weights(model, weights)
        model.load_state_dict(counted, strict=False)
        *earlier, last = start.settings["runs"]
        if last["key"] == self.key:
            return Progress(**last["progress"]), earlier
        return Progress(), [*earlier, last]


def _counted_state(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    """What a network took from its first training data, such as a vocabulary: integer buffers."""
    state = model.state_dict()
    return {name: value.cpu() for name, value in state.items() if not value.is_floating_point()}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
