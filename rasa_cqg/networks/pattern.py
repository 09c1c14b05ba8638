"""The pattern network: what kind of question comes next, given its focus.

A batch holds the focus chunk's `tokens` and their `entities`, and the history as in `focus`.
"""

from collections.abc import Mapping

from torch import Tensor, nn

from rasa_cqg.networks.bilstm import BiLstm
from rasa_cqg.networks.chunk_reader import ChunkReader, masked, two_linear_layers


class PatternNetwork(nn.Module):
    def __init__(
        self,
        vectors: Tensor,
        *,
        size: int,
        turns: int,
        entity_types: int,
        classes: int,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        # The same function as joining a one-hot type to the word vector before its linear layer.
        self.entity = nn.Embedding(entity_types, size, padding_idx=0)
        self.reader = ChunkReader(vectors, size=size, history_parts=2 * turns, dropout=dropout)
        self.modelling_lstm = BiLstm(size, size, layers=1, dropout=0.0)
        self.class_score = two_linear_layers(size, classes)

    def forward(self, batch: Mapping[str, Tensor]) -> Tensor:
        """Log-probabilities, (batch, classes)."""
        tokens, is_token = batch["tokens"], batch["tokens"] != 0
        entities = self.entity(batch["entities"])
        states = self.reader(tokens[:, None], entities[:, None], self.reader.read_history(batch))
        modelled = self.modelling_lstm(states[:, 0], is_token)
        scores: Tensor = self.class_score(masked(modelled, is_token[..., None]).amax(1))
        return scores.log_softmax(-1)
