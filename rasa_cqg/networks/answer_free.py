"""The wording step of Nakanishi et al.: one encoder, in front of the shared decoder."""

import torch
from torch import Tensor, nn

from rasa_cqg.networks.bilstm import BiLstm, final_states
from rasa_cqg.networks.masking import masked_mean, preceding
from rasa_cqg.networks.memory import Memory
from rasa_cqg.networks.question_writer import Inputs, QuestionWriter
from rasa_cqg.networks.wording_settings import WordingSettings


class AnswerFreeNetwork(QuestionWriter):
    """Its one input is `source`: (batch, length) tokens."""

    def __init__(self, table: Tensor, settings: WordingSettings) -> None:
        super().__init__(table, settings)
        size = settings.hidden_size
        self.encoder = BiLstm(
            settings.vector_size, size, layers=settings.encoder_layers, dropout=settings.dropout
        )
        self.keys = nn.Linear(size, size, bias=False)
        self.summarise = nn.Linear(2 * size, size)

    def encode(self, inputs: Inputs) -> Memory:
        tokens, mask = inputs["source"], inputs["source"] != 0
        states = self.encoder(self.dropout(self.vectors(tokens)), mask)
        whole = torch.cat([final_states(states, mask), masked_mean(states, mask)], dim=-1)
        summary = torch.tanh(self.summarise(whole))
        return Memory(tokens, preceding(tokens), states, self.keys(states), summary)
