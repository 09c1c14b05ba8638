"""Merges the LoRA adapter into its base model and writes that for CTranslate2, in int8.

Run as `python -m rasa_cqg.asking.t5_conversion BASE MODEL OUT`, so that torch and the
full-size weights leave memory with the process.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import transformers
from ctranslate2.converters import TransformersConverter

from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.tuned_t5 import merged_t5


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
