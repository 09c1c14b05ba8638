"""Writes the reader for ONNX Runtime, in int8.

Run as `python -m rasa_cqg.asking.reader_conversion BASE MODEL OUT`.
"""

import shutil
import sys
from pathlib import Path

import torch
from transformers import AutoModelForQuestionAnswering

from rasa_cqg.asking.int8_export import export_in_int8, silence_exporters
from rasa_cqg.asking.sessions import NETWORK_FILE


class _Reader(torch.nn.Module):
    """Each token's state, and its scores as an answer's first and last."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        self.model = AutoModelForQuestionAnswering.from_pretrained(
            base, attn_implementation="eager"
        )

    def forward(self, ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        states = self.model.base_model(input_ids=ids).last_hidden_state
        return states, self.model.qa_outputs(states)


def convert(base: Path, out: Path) -> None:
    export_in_int8(
        _Reader(base), {"ids": torch.arange(3, 9)[None]}, {"ids": [1]}, out / NETWORK_FILE
    )
    shutil.copyfile(base / "tokenizer.json", out / "tokenizer.json")


if __name__ == "__main__":
    silence_exporters()
    base_path, _, out_path = map(Path, sys.argv[1:])
    convert(base_path, out_path)
