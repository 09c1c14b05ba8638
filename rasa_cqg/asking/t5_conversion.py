"""Merges the LoRA adapter into its base model and writes that for CTranslate2, in int8.

Run as `python -m rasa_cqg.asking.t5_conversion BASE MODEL OUT`, so that torch and the
full-size weights leave memory with the process.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from ctranslate2.converters import TransformersConverter
from safetensors.torch import load_file
from tqdm import tqdm

from rasa_cqg.model_folders import ModelFolder


def merged_t5(base: Path, folder: ModelFolder) -> Any:
    model = transformers.T5ForConditionalGeneration.from_pretrained(base, dtype=torch.float32)
    adapter, settings = load_file(folder.weights), folder.settings["model"]
    scale = settings["lora_alpha"] / settings["lora_rank"]
    for name in tqdm([name for name in adapter if ".lora_A." in name], "Adding the adapter"):
        down, up = adapter[name], adapter[name.replace(".lora_A.", ".lora_B.")]
        layer = model.get_submodule(name.removeprefix("t5.").partition(".lora_A.")[0])
        layer.weight.data += scale * up.float() @ down.float()
    return model


def convert(base: Path, folder: ModelFolder, out: Path) -> None:
    class MergingConverter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            return merged_t5(base, folder)

    MergingConverter(str(base)).convert(str(out), quantization="int8", force=True)
    shutil.copyfile(base / "tokenizer.json", out / "tokenizer.json")


if __name__ == "__main__":
    transformers.logging.set_verbosity_error()
    base_path, model_path, out_path = map(Path, sys.argv[1:])
    convert(base_path, ModelFolder.open(model_path), out_path)
