"""CCNet as it is trained: some of its marks are hidden, so that it can serve without them."""

import torch

from rasa_cqg.networks.ccnet import Ccnet
from rasa_cqg.networks.question_writer import Inputs

# Rationale shown, answer shown, and the share of examples.
_SHOWN = torch.tensor([[1, 1, 0.6], [0, 1, 0.25], [1, 0, 0.1], [0, 0, 0.05]])


class MarkHidingCcnet(Ccnet):
    def forward(self, inputs: Inputs) -> torch.Tensor:
        """The choice is drawn anew at each pass. Held-out examples keep both marks."""
        if self.training:
            drawn = torch.multinomial(_SHOWN[:, 2], len(inputs["passage"]), replacement=True)
            shown = _SHOWN[drawn].to(inputs["passage"])
            inputs = {
                **inputs,
                "rationale": inputs["rationale"] * shown[:, 0:1],
                "answer": inputs["answer"] * shown[:, 1:2],
            }
        return super().forward(inputs)
