"""T5 as it is served: one pass over a source, then one step for each token written."""

from typing import Any

import torch
from torch import Tensor, nn

MAX_STEPS = 128


class T5Reading(nn.Module):
    """From one source, each decoder block's keys and values: (1, heads, tokens, size)."""

    def __init__(self, t5: Any) -> None:
        super().__init__()
        self.embedding, self.norm = t5.encoder.embed_tokens, t5.encoder.final_layer_norm
        self.blocks = t5.encoder.block
        self.readers = nn.ModuleList(block.layer[1].EncDecAttention for block in t5.decoder.block)

    def forward(self, source: Tensor) -> list[Tensor]:
        states, length = self.embedding(source), source.shape[1]
        bias = self.blocks[0].layer[0].SelfAttention.compute_bias(length, length, source.device)
        for attending, feeding in (block.layer for block in self.blocks):
            attention, normed = attending.SelfAttention, attending.layer_norm(states)
            keys, values = _keys_and_values(attention, normed)
            states = feeding(states + _attend(attention, normed, keys, values, bias))
        states = self.norm(states)
        return [part for reader in self.readers for part in _keys_and_values(reader, states)]


class T5Step(nn.Module):
    """All beams of a row share its source's keys and values, which are the bulk of the state."""

    def __init__(self, t5: Any) -> None:
        super().__init__()
        self.embedding, self.norm = t5.decoder.embed_tokens, t5.decoder.final_layer_norm
        self.blocks, self.output = t5.decoder.block, t5.lm_head
        self.output_scale = t5.model_dim**-0.5 if t5.config.scale_decoder_outputs else 1.0
        first = self.blocks[0].layer[0].SelfAttention
        self.bias = nn.Buffer(first.compute_bias(MAX_STEPS, MAX_STEPS)[..., -1:, :].detach())

    def forward(self, tokens: Tensor, source_mask: Tensor, *parts: Tensor) -> list[Tensor]:
        """Log-probabilities of the tokens after `tokens` (batch, beams), then the next past.

        `parts` are what `T5Reading` gave, then the past: keys and values of the tokens so far,
        (batch, beams, heads, steps, size). `source_mask` is added to the attention on the source.
        """
        source, past = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        states, present = self.embedding(tokens), list[Tensor]()
        bias = self.bias[..., MAX_STEPS - 1 - past[0].shape[-2] :]
        for number, (own, across, feeding) in enumerate(block.layer for block in self.blocks):
            pair = slice(2 * number, 2 * number + 2)
            normed = own.layer_norm(states)[:, :, None]
            latest = _keys_and_values(own.SelfAttention, normed)
            present += [torch.cat(both, dim=3) for both in zip(past[pair], latest, strict=True)]
            states = states + _attend(own.SelfAttention, normed, *present[pair], bias).squeeze(2)
            normed = across.layer_norm(states)
            states = states + _attend(across.EncDecAttention, normed, *source[pair], source_mask)
            states = feeding(states)
        return [self.output(self.norm(states) * self.output_scale).log_softmax(-1), *present]


def _by_head(attention: Any, states: Tensor) -> Tensor:
    shape = (*states.shape[:-1], attention.n_heads, attention.key_value_proj_dim)
    return states.reshape(shape).transpose(-3, -2)


def _keys_and_values(attention: Any, states: Tensor) -> list[Tensor]:
    return [_by_head(attention, layer(states)) for layer in (attention.k, attention.v)]


def _attend(attention: Any, states: Tensor, *seen: Tensor) -> Tensor:
    keys, values, bias = seen
    scores = _by_head(attention, attention.q(states)) @ keys.transpose(-2, -1) + bias
    read: Tensor = attention.o((scores.softmax(-1) @ values).transpose(-3, -2).flatten(-2))
    return read
