"""CCNet as it is trained: some of its marks are hidden, so that it can serve without them."""

import torch

from rasa_cqg.networks.ccnet import Ccnet
from rasa_cqg.networks.question_writer import Inputs

_MARKS = ("rationale", "answer", "style")
# Which marks are shown, and the share of examples. The first row is the setting that is scored,
# and the second is how the bot asks.
_SHOWN = torch.tensor([[1, 1, 0, 0.55], [0, 1, 1, 0.32], [1, 0, 0, 0.09], [0, 0, 0, 0.04]])


class MarkHidingCcnet(Ccnet):
    def forward(self, inputs: Inputs) -> torch.Tensor:
        """The choice is drawn anew at each pass. Held-out examples are in the scored setting."""
        drawn = torch.multinomial(_SHOWN[:, -1], len(inputs["passage"]), replacement=True)
        shown = _SHOWN[drawn * self.training].to(inputs["passage"])
        hidden = {name: inputs[name] * shown[:, index, None] for index, name in enumerate(_MARKS)}
        return super().forward({**inputs, **hidden})
