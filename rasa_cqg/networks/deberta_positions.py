"""DeBERTa's attention to relative positions, with the part that no text changes worked out once.

As Transformers has it, each layer projects and scores all 512 distances for every text. For a
sentence, that is most of the model's work.
"""

from typing import Any

import torch
from torch import Tensor, nn
from transformers.models.deberta_v2 import modeling_deberta_v2 as deberta


@torch.no_grad()
def fix_positions(model: nn.Module, max_tokens: int) -> None:
    """Any DeBERTa v3 in `model` then takes only one text at a time, of up to `max_tokens`."""
    for encoder in [part for part in model.modules() if isinstance(part, deberta.DebertaV2Encoder)]:
        for layer in encoder.layer:
            attention = layer.attention.self
            if (
                attention.share_att_key
                and attention.relative_attention
                and set(attention.pos_att_type) == {"c2p", "p2c"}
            ):
                bias = _PositionBias(attention, encoder.get_rel_embedding(), max_tokens)
                # A module's attribute cannot hide a method, so it is added under a name of its own.
                attention.position_bias = bias
                attention.disentangled_attention_bias = bias.forward


class _PositionBias(nn.Module):
    def __init__(self, attention: Any, embeddings: Tensor, max_tokens: int) -> None:
        super().__init__()
        self.max_tokens, span = max_tokens, attention.pos_ebd_size
        buckets = deberta.make_log_bucket_position(
            torch.arange(1 - max_tokens, max_tokens),
            attention.position_buckets,
            attention.max_relative_positions,
        )
        by_distance = embeddings[(buckets.long() + span).clamp(0, 2 * span - 1)][None]
        scale = (3 * attention.attention_head_size) ** -0.5
        self.keys, self.queries = (
            nn.Buffer(
                attention.transpose_for_scores(
                    layer(by_distance) * scale, attention.num_attention_heads
                )
            )
            for layer in (attention.key_proj, attention.query_proj)
        )

    def forward(self, queries: Tensor, keys: Tensor, *_: Any) -> Tensor:
        """From (heads, tokens, size) each, what is added to the scores (heads, tokens, tokens)."""
        length = queries.shape[1]
        near = slice(self.max_tokens - length, self.max_tokens + length - 1)
        places = torch.arange(length)
        distances = (places[:, None] - places + length - 1).expand(len(self.keys), -1, -1)
        to_position = (queries @ self.keys[:, near].transpose(1, 2)).gather(2, distances)
        from_position = (keys @ self.queries[:, near].transpose(1, 2)).gather(
            2, distances.transpose(1, 2)
        )
        return to_position + from_position.transpose(1, 2)
