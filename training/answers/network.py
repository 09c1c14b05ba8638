"""The answer-choosing head, over the frozen reader."""

import torch
from torch import nn
from transformers import AutoModel

from rasa_cqg.asking.answer_scores import answer_scores
from rasa_cqg.asking.reader_inputs import MAX_ANSWER_TOKENS, span_lengths
from training.arrays import Batch


class AnswerChooser(nn.Module):
    def __init__(self, base: str, size: int, *, frozen_dtype: torch.dtype) -> None:
        super().__init__()
        self.reader = AutoModel.from_pretrained(base, add_pooling_layer=False, dtype=frozen_dtype)
        self.reader.requires_grad_(False)
        state = self.reader.config.hidden_size
        self.head = nn.ParameterDict(
            {
                "start": torch.randn(state, size) / state**0.5,
                "end": torch.randn(state, size) / state**0.5,
                "start_bias": torch.zeros(size),
                "end_bias": torch.zeros(size),
                "pair": torch.zeros(size, size),
                "start_score": torch.randn(size, 1) / size,
                "end_score": torch.randn(size, 1) / size,
                "length": -torch.arange(MAX_ANSWER_TOKENS + 1) / 3,
            }
        )

    def forward(self, batch: Batch) -> torch.Tensor:
        """The mean negative log-probability of the spans that people asked about."""
        self.reader.eval()  # Frozen, so its dropout would only blur what serving will see.
        states = self.reader(batch["ids"], attention_mask=batch["real"]).last_hidden_state
        scores = answer_scores(states.float(), dict(self.head)).float()
        tokens = scores.shape[-1]
        fits = torch.from_numpy(span_lengths(tokens)).to(scores.device)
        allowed = (batch["can_start"][:, :, None] * batch["can_end"][:, None, :] * fits) > 0
        log_chances = scores.masked_fill(~allowed, -torch.inf).flatten(1).log_softmax(1)
        asked = log_chances.gather(1, batch["firsts"] * tokens + batch["lasts"])
        loss: torch.Tensor = -asked[batch["firsts"] > 0].mean()
        return loss
