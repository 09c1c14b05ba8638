"""flan-t5 with a LoRA adapter on every linear layer."""

from dataclasses import asdict

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import nn
from transformers import T5ForConditionalGeneration

from rasa_cqg.networks.masking import preceding
from rasa_cqg.networks.tuned_t5 import fuse_activations, keep_blocks
from rasa_cqg.pretrained import pretrained_folder
from training.arrays import Batch
from training.t5.settings import T5Settings


class AdaptedT5(nn.Module):
    def __init__(self, settings: T5Settings, *, frozen_dtype: torch.dtype) -> None:
        super().__init__()
        self.opening_weight = settings.opening_weight
        self.t5 = T5ForConditionalGeneration.from_pretrained(
            pretrained_folder(settings.base_model, settings.base_revision),
            dropout_rate=settings.dropout,
        )
        keep_blocks(self.t5, asdict(settings))
        fuse_activations(self.t5)
        adapter = LoraConfig(
            r=settings.lora_rank, lora_alpha=settings.lora_alpha, target_modules="all-linear"
        )
        inject_adapter_in_model(adapter, self.t5)
        for module in self.t5.modules():
            # Cast once here, or mixed precision would cast these weights again at every step.
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.to(frozen_dtype)

    def forward(self, batch: Batch) -> torch.Tensor:
        source, target, is_opening = (
            _padded(batch[name]) for name in ("source", "target", "is_opening")
        )
        logits = self.t5(
            input_ids=source,
            attention_mask=source != 0,
            decoder_input_ids=preceding(target),
            use_cache=False,
        ).logits
        real = target != 0
        losses = nn.functional.cross_entropy(logits[real].float(), target[real], reduction="none")
        weights = 1 + (self.opening_weight - 1) * is_opening[real]
        return (losses * weights).sum() / weights.sum()


def _padded(rows: torch.Tensor) -> torch.Tensor:
    """The CPU kernels keep a plan for each shape that they meet, so there should be few."""
    return nn.functional.pad(rows, (0, -rows.shape[1] % 4))
