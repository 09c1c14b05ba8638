"""A tuned T5, put together from its base model and a model folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tqdm import tqdm
from transformers import T5ForConditionalGeneration

from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder


def keep_blocks(model: Any, settings: Mapping[str, Any]) -> None:
    """Drops the blocks that `encoder_blocks` and `decoder_blocks` leave out."""
    for name, depth in (("encoder", "num_layers"), ("decoder", "num_decoder_layers")):
        stack, kept = getattr(model, name), settings.get(f"{name}_blocks")
        if kept is None:
            continue
        # Only the first block knows the positions of tokens.
        if kept[:1] != [0] or kept != [n for n in range(len(stack.block)) if n in kept]:
            raise ModelError(
                f"{name}_blocks must rise from 0 to at most {len(stack.block) - 1}, not {kept}."
            )
        stack.block = torch.nn.ModuleList(stack.block[number] for number in kept)
        stack.config.num_layers = len(kept)
        setattr(model.config, depth, len(kept))
        for number, block in enumerate(stack.block):
            for module in block.modules():
                if hasattr(module, "layer_idx"):
                    module.layer_idx = number  # Its place in the cache of keys and values.


def fuse_activations(model: Any) -> None:
    """The same function, in one kernel."""
    for module in model.modules():
        if type(getattr(module, "act", None)).__name__ == "NewGELUActivation":
            module.act = torch.nn.GELU(approximate="tanh")


def merged_t5(base: Path, folder: ModelFolder) -> Any:
    """The base model with the folder's LoRA adapter added to its weights."""
    model = T5ForConditionalGeneration.from_pretrained(base, dtype=torch.float32)
    adapter, settings = load_file(folder.weights), folder.settings["model"]
    keep_blocks(model, settings)
    fuse_activations(model)
    scale = settings["lora_alpha"] / settings["lora_rank"]
    for name in tqdm([name for name in adapter if ".lora_A." in name], "Adding the adapter"):
        down, up = adapter[name], adapter[name.replace(".lora_A.", ".lora_B.")]
        layer = model.get_submodule(name.removeprefix("t5.").partition(".lora_A.")[0])
        layer.weight.data += scale * up.float() @ down.float()
    return model
