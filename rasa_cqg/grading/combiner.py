"""The small network that weighs a reply's features."""

from collections.abc import Mapping
from typing import Any


def log_odds_right(features: Any, weights: Mapping[str, Any]) -> Any:
    """(..., features) to (...). Numpy and torch spell this alike, so training runs it too."""
    scaled = (features - weights["mean"]) / weights["spread"]
    hidden = (scaled @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    return hidden @ weights["output"] + scaled @ weights["direct"] + weights["bias"]
