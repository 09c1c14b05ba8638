"""Writes a pretrained encoder for ONNX Runtime, in int8.

Run as `python -m rasa_cqg.asking.encoder_export [ADAPTER] BASE OUT`.
"""

import shutil
import sys
from pathlib import Path

import torch
import transformers
from safetensors.torch import load_file

from rasa_cqg.asking.encoders import MAX_TOKENS, TOKENIZER_FILE
from rasa_cqg.asking.int8_export import export_in_int8, silence_exporters
from rasa_cqg.asking.sessions import NETWORK_FILE
from rasa_cqg.networks.deberta_positions import fix_positions

# How the names of a layer's two LoRA matrices end: in the grader's folder, and in the critic's.
_HALVES = {".up": ".down", ".lora_B.default.weight": ".lora_A.default.weight"}


class _OneVector(torch.nn.Module):
    """A classifier's logits, or else the mean of the encoder's states."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        [architecture] = transformers.AutoConfig.from_pretrained(base).architectures
        model_class = getattr(transformers, architecture)
        self.model = model_class.from_pretrained(base, attn_implementation="eager")

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        output: torch.Tensor = self.model(input_ids=ids)[0]
        return output if output.dim() == 2 else output.mean(dim=1)

    def merge(self, adapter: Path) -> None:
        weights = load_file(adapter)
        for up, down in _HALVES.items():
            for name in [name.removesuffix(up) for name in weights if name.endswith(up)]:
                layer = self.model.get_submodule(name.split(".", 1)[1])
                layer.weight.data += weights[name + up].float() @ weights[name + down].float()


def export(base: Path, out: Path, adapter: Path | None = None) -> None:
    network = _OneVector(base).eval()
    if adapter:
        network.merge(adapter)
    fix_positions(network, MAX_TOKENS)
    export_in_int8(network, {"ids": torch.arange(1, 9)[None]}, {"ids": [1]}, out / NETWORK_FILE)
    shutil.copyfile(base / TOKENIZER_FILE, out / TOKENIZER_FILE)


if __name__ == "__main__":
    silence_exporters()
    *adapter_path, base_path, out_path = map(Path, sys.argv[1:])
    export(base_path, out_path, *adapter_path)
