"""The entailment model with a LoRA adapter, as it is tuned."""

from dataclasses import dataclass

import torch
from peft import LoraConfig, inject_adapter_in_model
from tokenizers import Tokenizer
from torch import nn
from transformers import DebertaV2ForSequenceClassification

from rasa_cqg.asking.encoders import ADAPTER_PREFIX, TOKENIZER_FILE, Relation, truncating_tokenizer
from rasa_cqg.pretrained import pretrained_file, pretrained_folder
from training.arrays import Batch
from training.checkpoints import trained_weights

# Up to this distance, DeBERTa has one position vector for each.
_MAX_TOKENS = 128
_ENTAILS = Relation._fields.index("entails")
# The labels are assumed, so the model should never be quite sure of one.
_SMOOTHING = 0.02


@dataclass(frozen=True, kw_only=True)
class AdapterSettings:
    base_model: str
    """A DeBERTa-v3 entailment model: a Hugging Face name, or a folder."""
    base_revision: str | None = None
    lora_rank: int = 16
    frozen_layers: int = 0
    """The lowest layers get no adapter, which makes a step quicker."""


def pair_tokenizer(settings: AdapterSettings) -> Tokenizer:
    file = pretrained_file(settings.base_model, settings.base_revision, TOKENIZER_FILE)
    return truncating_tokenizer(file, _MAX_TOKENS)


class AdaptedEntailment(nn.Module):
    def __init__(self, settings: AdapterSettings, *, frozen_dtype: torch.dtype) -> None:
        super().__init__()
        self.model = DebertaV2ForSequenceClassification.from_pretrained(
            pretrained_folder(settings.base_model, settings.base_revision),
            # A run sees each example once or twice, so dropout would only slow it.
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self._positions = self.model.deberta.encoder.get_rel_embedding().detach()
        layers = "|".join(
            map(str, range(self.model.config.num_hidden_layers)[settings.frozen_layers :])
        )
        adapter = LoraConfig(
            r=settings.lora_rank,
            lora_alpha=settings.lora_rank,  # A scale of 1, so merging is a plain sum.
            target_modules=rf"pooler\.dense|.*layer\.({layers})\..*(_proj|dense)",
        )
        inject_adapter_in_model(adapter, self.model)
        for layer in self.model.modules():
            if isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
                layer.to(frozen_dtype)

    def forward(self, batch: Batch) -> torch.Tensor:
        wanted = self.wanted(batch) * (1 - 2 * _SMOOTHING) + _SMOOTHING
        return nn.functional.binary_cross_entropy_with_logits(self.log_odds(batch["ids"]), wanted)

    def wanted(self, batch: Batch) -> torch.Tensor:
        """Each pair's chance of entailment."""
        return batch["is_right"][:, 0]

    def log_odds(self, ids: torch.Tensor) -> torch.Tensor:
        """(pairs, tokens) to (pairs,), as `Relation.log_odds`."""
        ids = nn.functional.pad(ids, (0, -ids.shape[1] % 4))  # Few shapes suit the CPU's kernels.
        self._narrow_positions(ids)
        logits = self.model(input_ids=ids, attention_mask=ids != 0).logits.float()
        others = [index for index in range(logits.shape[1]) if index != _ENTAILS]
        odds: torch.Tensor = logits[:, _ENTAILS] - logits[:, others].logsumexp(dim=1)
        return odds

    def adapter(self) -> dict[str, torch.Tensor]:
        """The tuned weights, named as the grader reads them."""
        ends = {"A": "down", "B": "up"}
        return {
            f"{ADAPTER_PREFIX}{layer}.{ends[rest[0]]}": weight.half().contiguous()
            for name, weight in trained_weights(self.model).items()
            for layer, rest in [name.split(".lora_")]
        }

    def _narrow_positions(self, ids: torch.Tensor) -> None:
        """DeBERTa scores 512 distances for each token. Those longer than the text go unused."""
        encoder, middle, reach = self.model.deberta.encoder, len(self._positions) // 2, ids.shape[1]
        near = self._positions[middle - reach : middle + reach].to(ids.device)
        encoder.get_rel_embedding = lambda: near
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = reach
