"""Filling in the domain's responses."""

import random
import re
from collections.abc import Mapping
from typing import Any

from rasa_cqg.bot.names import RESPONSE_PREFIX
from rasa_cqg.errors import CqgError
from rasa_cqg.tutoring.steps import Say


def render(say: Say, responses: Mapping[str, Any]) -> str:
    """Rasa's own templating breaks on values that hold `0[`, which a passage may."""
    name = RESPONSE_PREFIX + say.response
    texts = [variation["text"] for variation in responses.get(name, []) if "text" in variation]
    if not texts:
        raise CqgError(f"The domain has no text for the response {name}.")
    template: str = random.choice(texts)
    return re.sub(r"{(\w+)}", lambda blank: str(say.values.get(blank[1], blank[0])), template)
