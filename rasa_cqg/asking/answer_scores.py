"""The head that says how likely each span of a sentence is to be asked about."""

from collections.abc import Mapping
from typing import Any

from rasa_cqg.asking.reader_inputs import span_lengths


def answer_scores(states: Any, weights: Mapping[str, Any]) -> Any:
    """(..., tokens, size) reader states to (..., first token, last token) scores.

    It uses only what numpy and torch spell alike, so serving and training run this same code.
    """
    starts = (states @ weights["start"] + weights["start_bias"]).clip(min=0)
    ends = (states @ weights["end"] + weights["end_bias"]).clip(min=0)
    pairs = starts @ weights["pair"] @ ends.swapaxes(-1, -2)
    edges = starts @ weights["start_score"] + (ends @ weights["end_score"]).swapaxes(-1, -2)
    return pairs + edges + weights["length"][span_lengths(states.shape[-2])]
