"""flan-t5 with a LoRA adapter on every linear layer."""

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import nn
from transformers import T5ForConditionalGeneration

from rasa_cqg.pretrained import pretrained_folder
from training.arrays import Batch
from training.t5.settings import T5Settings

_IGNORED_LABEL = -100


class AdaptedT5(nn.Module):
    def __init__(self, settings: T5Settings, *, frozen_dtype: torch.dtype) -> None:
        super().__init__()
        self.t5 = T5ForConditionalGeneration.from_pretrained(
            pretrained_folder(settings.base_model, settings.base_revision),
            # A run sees each example about once, so dropout would only slow it.
            dropout_rate=0.0,
        )
        for module in self.t5.modules():
            if type(getattr(module, "act", None)).__name__ == "NewGELUActivation":
                module.act = nn.GELU(approximate="tanh")  # The same function, in one kernel.
        adapter = LoraConfig(
            r=settings.lora_rank, lora_alpha=settings.lora_alpha, target_modules="all-linear"
        )
        inject_adapter_in_model(adapter, self.t5)
        for module in self.t5.modules():
            # Cast once here, or mixed precision would cast these weights again at every step.
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.to(frozen_dtype)

    def forward(self, batch: Batch) -> torch.Tensor:
        source, target = batch["source"], batch["target"]
        loss: torch.Tensor = self.t5(
            input_ids=source,
            attention_mask=source != 0,
            labels=target.masked_fill(target == 0, _IGNORED_LABEL),
            use_cache=False,
        ).loss
        return loss
