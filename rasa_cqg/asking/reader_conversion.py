"""Writes the reader's encoder for CTranslate2, in int8, and its answering layer for numpy.

Run as `python -m rasa_cqg.asking.reader_conversion BASE MODEL OUT`.
"""

import shutil
import sys
from pathlib import Path

import transformers
from ctranslate2.converters import TransformersConverter
from safetensors import safe_open
from safetensors.numpy import save_file

from rasa_cqg.asking.reader import ANSWERING_LAYER_FILE


def convert(base: Path, out: Path) -> None:
    TransformersConverter(str(base)).convert(str(out), quantization="int8", force=True)
    shutil.copyfile(base / "tokenizer.json", out / "tokenizer.json")
    with safe_open(base / "model.safetensors", "numpy") as weights:
        layer = {name: weights.get_tensor(f"qa_outputs.{name}") for name in ("weight", "bias")}
    save_file(layer, out / ANSWERING_LAYER_FILE)


if __name__ == "__main__":
    transformers.logging.set_verbosity_error()
    base_path, _, out_path = map(Path, sys.argv[1:])
    convert(base_path, out_path)
