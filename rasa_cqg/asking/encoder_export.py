"""Writes a pretrained encoder for ONNX Runtime, in int8.

Run as `python -m rasa_cqg.asking.encoder_export [ADAPTER] BASE OUT`.
"""

import logging
import shutil
import sys
import warnings
from pathlib import Path

import torch
import transformers
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file

from rasa_cqg.asking.encoders import TOKENIZER_FILE
from rasa_cqg.asking.onnx_network import NETWORK_FILE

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
    full_size = out / "fp32.onnx"
    torch.onnx.export(
        network,
        (torch.arange(1, 9)[None],),
        full_size,
        input_names=["ids"],
        dynamic_axes={"ids": {1: "length"}},
        dynamo=False,
    )
    quantize_dynamic(
        full_size,
        out / NETWORK_FILE,
        per_channel=True,
        # Weights in a file of their own are mapped into memory, not copied.
        use_external_data_format=True,
        extra_options={"MatMulConstBOnly": True},
    )
    full_size.unlink()
    shutil.copyfile(base / TOKENIZER_FILE, out / TOKENIZER_FILE)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    transformers.logging.disable_progress_bar()
    *adapter_path, base_path, out_path = map(Path, sys.argv[1:])
    export(base_path, out_path, *adapter_path)
