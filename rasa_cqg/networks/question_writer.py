"""What CCNet and the answer-free network share: an encoder of their own, then one decoder."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from rasa_cqg.networks.decoder import Decoder, Decoding
from rasa_cqg.networks.frozen_vectors import FrozenVectors
from rasa_cqg.networks.memory import Memory
from rasa_cqg.networks.question_word import QuestionWordLoss
from rasa_cqg.networks.sequence_dropout import SequenceDropout
from rasa_cqg.networks.wording_settings import WordingSettings

Inputs = Mapping[str, Tensor]


class QuestionWriter(nn.Module):
    def __init__(
        self,
        table: Tensor,
        settings: WordingSettings,
        *,
        history_attention: bool = False,
        question_word_loss: bool = False,
    ) -> None:
        super().__init__()
        self.vectors = FrozenVectors(table)
        self.dropout = SequenceDropout(settings.dropout)
        self.decoder = Decoder(self.vectors, settings, history_attention=history_attention)
        self.question_word = QuestionWordLoss(settings.hidden_size) if question_word_loss else None

    def encode(self, inputs: Inputs) -> Memory:
        raise NotImplementedError

    def decode(self, inputs: Inputs) -> Decoding:
        """Follows `inputs["question"]`, which is (batch, steps) and has the end token."""
        decoding: Decoding = self.decoder(self.encode(inputs), inputs["question"])
        return decoding

    def forward(self, inputs: Inputs) -> Tensor:
        """The loss per question token."""
        questions, decoding = inputs["question"], self.decode(inputs)
        losses = decoding.losses
        if self.question_word:
            losses = losses + self.question_word(decoding.out[:, 0], questions[:, 0])
        return losses.sum() / questions.count_nonzero()

    def choose_tokens(self, questions: Tensor) -> None:
        """Sets the output vocabulary and the question words from all the training questions."""
        size = len(self.vectors.table)
        self.decoder.output.choose_vocabulary(questions[questions != 0].bincount(minlength=size))
        if self.question_word:
            self.question_word.choose_words(torch.bincount(questions[:, 0], minlength=size))
