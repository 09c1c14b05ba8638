"""Writes a focus or pattern model, with its word vectors, for ONNX Runtime.

Run as `python -m rasa_cqg.asking.onnx_export MODEL OUT`.
"""

import sys
import warnings
from pathlib import Path

import torch

from rasa_cqg.asking.focus_networks import trained_network
from rasa_cqg.asking.sessions import NETWORK_FILE
from rasa_cqg.model_folders import ModelFolder

# Any valid inputs will do: the networks take the same steps for every length.
_READER_INPUTS = {"tokens": [3, 4, 5, 6], "history": [3, 4, 5], "history_parts": [0, 2, 1]}
_INPUTS = {
    "focus": {
        **_READER_INPUTS,
        "chunk_ends": [2, 4],
        "sentence_starts": [1, 3],
        "evidence_starts": [2, 1, 0, 0],
        "evidence_ends": [3, 2, 1, 1],
        "turn": [4],
    },
    "pattern": {**_READER_INPUTS, "entities": [0, 1, 1, 0]},
}


def export(folder: ModelFolder, out: Path) -> None:
    inputs = {name: torch.tensor([row]) for name, row in _INPUTS[folder.settings["name"]].items()}
    torch.onnx.export(
        trained_network(folder),
        (),
        out / NETWORK_FILE,
        kwargs={"batch": inputs},
        input_names=list(inputs),
        dynamic_axes={name: {1: f"{name}_length"} for name in inputs},
        # The newer exporter needs an onnx release that Rasa's protobuf rules out.
        dynamo=False,
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # The tracer's cautions. A test compares its result with torch.
    model_path, out_path = map(Path, sys.argv[1:])
    export(ModelFolder.open(model_path), out_path)
