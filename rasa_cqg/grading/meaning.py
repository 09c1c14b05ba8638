"""Whether a reply means what the answer does, by the `grader` model."""

import numpy as np
from safetensors.numpy import load_file

from rasa_cqg.asking.encoders import ADAPTER_PREFIX, Encoder, Entailment, Similarity
from rasa_cqg.grading.combiner import log_odds_right
from rasa_cqg.grading.comparison import Comparison
from rasa_cqg.grading.features import features
from rasa_cqg.model_folders import ModelFolder


class Meaning:
    def __init__(self, folder: ModelFolder) -> None:
        settings = folder.settings["model"]
        weights = load_file(folder.weights)
        self._weights = {
            name: weight for name, weight in weights.items() if not name.startswith(ADAPTER_PREFIX)
        }
        adapter = folder.weights if len(weights) > len(self._weights) else None
        self.entailment = Entailment(Encoder(**settings["entailment"], adapter=adapter))
        self._similarity = Similarity(Encoder(**settings["similarity"]))
        self._feature_names = settings["features"]

    def log_odds(self, case: Comparison) -> float:
        """Above 0, the reply is more likely right than wrong."""
        measured = features(case, self.entailment, self._similarity)
        row = np.array([measured[name] for name in self._feature_names])
        return float(log_odds_right(row, self._weights))
