"""Merges the LoRA adapter into its base model and writes that for ONNX Runtime, in int8.

Run as `python -m rasa_cqg.asking.t5_conversion BASE MODEL OUT`, so that torch and the
full-size weights leave memory with the process.
"""

import shutil
import sys
from pathlib import Path

import torch

from rasa_cqg.asking.int8_export import export_in_int8, silence_exporters
from rasa_cqg.asking.t5_network import READING_FILE, STEP_FILE
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.t5_steps import T5Reading, T5Step
from rasa_cqg.networks.tuned_t5 import merged_t5


@torch.no_grad()
def convert(base: Path, folder: ModelFolder, out: Path) -> None:
    t5, source = merged_t5(base, folder), torch.arange(3, 10)[None]
    reading, step = T5Reading(t5), T5Step(t5)
    parts = reading(source)
    export_in_int8(reading, {"source": source}, {"source": [1]}, out / READING_FILE)

    inputs = {"tokens": torch.zeros(1, 2, dtype=torch.long), "mask": torch.zeros(1, 1, 1, 7)}
    varying = {"tokens": [0, 1], "mask": [0, 3]}
    for kind, axes in (("source", [0, 2]), ("past", [0, 1, 3])):
        for number, part in enumerate(parts):
            inputs[f"{kind}{number}"] = part if kind == "source" else torch.stack([part, part], 1)
            varying[f"{kind}{number}"] = axes
    export_in_int8(step, inputs, varying, out / STEP_FILE)
    shutil.copyfile(base / "tokenizer.json", out / "tokenizer.json")


if __name__ == "__main__":
    silence_exporters()
    base_path, model_path, out_path = map(Path, sys.argv[1:])
    convert(base_path, ModelFolder.open(model_path), out_path)
