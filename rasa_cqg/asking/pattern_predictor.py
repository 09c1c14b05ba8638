"""What kind of question is likely next, given its focus."""

from collections.abc import Sequence

from rasa_cqg.asking.focus_inputs import pattern_inputs
from rasa_cqg.asking.focus_settings import PatternSettings
from rasa_cqg.asking.onnx_network import OnnxNetwork
from rasa_cqg.asking.questions import Exchange
from rasa_cqg.asking.tagging import Tagger
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span


class PatternPredictor:
    """Needs spaCy, for entity types."""

    def __init__(self, folder: ModelFolder, tagger: Tagger | None = None) -> None:
        self.settings = PatternSettings(**folder.settings["model"])
        self._tokenizer = self.settings.word_vectors().tokenizer
        self._tagger = tagger or Tagger()
        self._network = OnnxNetwork(folder)

    def predict(
        self, passage: Passage, chunk: Span, history: Sequence[Exchange]
    ) -> dict[str, float]:
        """Each class with its probability, the likeliest first."""
        inputs = pattern_inputs(self._tokenizer, self._tagger, passage, chunk, history)
        return uncapped(self._network.probabilities(inputs), self.settings)

    def likeliest(self, passage: Passage, chunk: Span, history: Sequence[Exchange]) -> str:
        return next(iter(self.predict(passage, chunk, history)))


def uncapped(probabilities: Sequence[float], settings: PatternSettings) -> dict[str, float]:
    """A cap makes common classes look rare in training. This gives them their weight back."""
    cap = settings.class_cap
    weights = {
        name: probability * (max(1.0, count / cap) if cap else 1.0)
        for (name, count), probability in zip(settings.classes.items(), probabilities, strict=True)
    }
    total = sum(weights.values())
    return {name: weights[name] / total for name in sorted(weights, key=lambda n: -weights[n])}
