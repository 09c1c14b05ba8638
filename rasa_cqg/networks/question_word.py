"""Equations 15 and 16: the first step also predicts which word opens the question."""

from torch import Tensor, nn

from rasa_cqg.networks.copy_output import commonest

_NAMED_WORDS = 11


class QuestionWordLoss(nn.Module):
    words: Tensor
    """The commonest first tokens. Word i is class i + 1, and class 0 is "other"."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.classify = nn.Linear(size, _NAMED_WORDS + 1)
        self.register_buffer("words", self.classify.bias.new_zeros(_NAMED_WORDS).long())

    def choose_words(self, counts: Tensor) -> None:
        """From how often each token opens a training question."""
        self.words.copy_(commonest(counts, _NAMED_WORDS))

    def forward(self, first_out: Tensor, first_tokens: Tensor) -> Tensor:
        """The loss of each question (batch)."""
        is_named, index = (first_tokens[:, None] == self.words).max(dim=1)
        logits = self.classify(first_out).float()
        return nn.functional.cross_entropy(logits, (index + 1) * is_named, reduction="none")
