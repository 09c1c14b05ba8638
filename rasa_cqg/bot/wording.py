"""Filling in the domain's responses."""

import random
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from rasa_cqg.bot.names import RESPONSE_PREFIX
from rasa_cqg.bot.template import template_domain
from rasa_cqg.errors import CqgError
from rasa_cqg.tutoring.steps import Say


def render(say: Say, responses: Mapping[str, Any]) -> str:
    """Rasa's own templating breaks on values that hold `0[`, which a passage may."""
    name = RESPONSE_PREFIX + say.response
    # A bot's domain may be older than the response.
    variations = responses.get(name) or _shipped_responses().get(name, [])
    texts = [variation["text"] for variation in variations if "text" in variation]
    if not texts:
        raise CqgError(f"The domain has no text for the response {name}.")
    template: str = random.choice(texts)
    return re.sub(r"{(\w+)}", lambda blank: str(say.values.get(blank[1], blank[0])), template)


def notice(name: str, responses: Mapping[str, Any]) -> str:
    return render(Say(name.removeprefix(RESPONSE_PREFIX)), responses)


@cache
def _shipped_responses() -> Mapping[str, Any]:
    responses: Mapping[str, Any] = template_domain()["responses"]
    return responses
