"""CCNet (Shi and Sun): three encoders and co-attention, in front of the shared decoder."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from rasa_cqg.networks.bilstm import BiLstm, final_states
from rasa_cqg.networks.coattention import CoAttention
from rasa_cqg.networks.joint_keys import JointKeys
from rasa_cqg.networks.masking import marked_tokens, masked_mean, preceding
from rasa_cqg.networks.memory import HistoryWords, Memory
from rasa_cqg.networks.question_writer import Inputs, QuestionWriter
from rasa_cqg.networks.wording_settings import CcnetSettings

_RATIONALE_TOKENS = 40


class Ccnet(QuestionWriter):
    """Its inputs are:

    passage: (batch, length) tokens.
    history: (batch, history_turns × words) tokens, a padded pair at a time, the newest first.
    each of `features`: (batch, length) or (batch, 1) classes. They include focus, rationale and
        answer, which are 0 outside that span. Without a rationale, the focus serves as one.
    """

    def __init__(self, table: Tensor, settings: CcnetSettings, features: Mapping[str, int]) -> None:
        """`features` gives the number of classes of each."""
        super().__init__(
            table,
            settings,
            history_attention=settings.history_attention,
            question_word_loss=settings.question_word_loss,
        )
        size, vector_size = settings.hidden_size, settings.vector_size

        def encoder(input_size: int, layers: int = settings.encoder_layers) -> BiLstm:
            return BiLstm(input_size, size, layers=layers, dropout=settings.dropout)

        self.history_turns = settings.history_turns
        self.features = nn.ModuleDict(
            {name: nn.Embedding(count, settings.feature_size) for name, count in features.items()}
        )
        self.passage_encoder = encoder(vector_size + len(features) * settings.feature_size)
        self.rationale_encoder = encoder(vector_size)
        self.word_encoder = encoder(vector_size)
        self.pair_encoder = encoder(size, layers=1)
        self.passage_coattention, self.pair_coattention = CoAttention(size), CoAttention(size)
        self.joint_keys = JointKeys(size)
        self.summarise = nn.Linear(3 * size, size)

    def encode(self, inputs: Inputs) -> Memory:
        has_rationale = inputs["rationale"].any(dim=1, keepdim=True)
        in_rationale = inputs["rationale"].where(has_rationale, inputs["focus"]) != 0
        rationale_tokens = marked_tokens(inputs["passage"], in_rationale)[:, :_RATIONALE_TOKENS]
        rationale_mask = rationale_tokens != 0
        rationale = self.rationale_encoder(self._words(rationale_tokens), rationale_mask)

        history_tokens = inputs["history"].unflatten(1, (self.history_turns, -1))
        history_tokens = history_tokens[..., : int(history_tokens.count_nonzero(dim=-1).max())]
        words, pairs = self._encode_history(history_tokens)
        pairs = self.pair_coattention(pairs, rationale, rationale_mask)
        passage = self.passage_coattention(self._encode_passage(inputs), rationale, rationale_mask)

        asked_about = [masked_mean(passage, span) for span in (inputs["answer"] != 0, in_rationale)]
        summary = self.dropout(torch.cat([*asked_about, pairs[:, 0]], dim=-1)[:, None])[:, 0]
        texts = inputs["passage"], history_tokens
        return Memory(
            tokens=torch.cat([text.flatten(1) for text in texts], dim=1),
            preceding=torch.cat([preceding(text).flatten(1) for text in texts], dim=1),
            states=torch.cat([passage, words.flatten(1, 2)], dim=1),
            keys=self.joint_keys(passage, words, pairs),
            summary=torch.tanh(self.summarise(summary)),
            history=HistoryWords(words, history_tokens != 0),
        )

    def _words(self, tokens: Tensor) -> Tensor:
        words: Tensor = self.dropout(self.vectors(tokens))
        return words

    def _encode_passage(self, inputs: Inputs) -> Tensor:
        tokens = inputs["passage"]
        words = self._words(tokens)
        features = [
            embed(inputs[name]).to(words.dtype).expand(*tokens.shape, -1)
            for name, embed in self.features.items()
        ]
        states: Tensor = self.passage_encoder(torch.cat([words, *features], dim=-1), tokens != 0)
        return states

    def _encode_history(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """CHw (batch, pairs, words, size) and CHs (batch, pairs, size)."""
        rows, shape = tokens.flatten(0, 1), tokens.shape[:2]
        words = self.word_encoder(self._words(rows), rows != 0)
        finals = final_states(words, rows != 0).unflatten(0, shape)
        return words.unflatten(0, shape), self.pair_encoder(finals, tokens.any(dim=-1))
