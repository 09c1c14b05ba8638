"""Whether this server could take a turn now, found by trying each part that a turn needs."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

import rasa
from rasa.core.agent import Agent
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_cqg.bot import names
from rasa_cqg.bot.serving.holding import locked, store_for
from rasa_cqg.bot.serving.store import PROBE_ID
from rasa_cqg.errors import CqgError

logger = logging.getLogger(__name__)

_ANSWER_SECONDS = 10

Check = Callable[[Agent], Awaitable[None]]


async def readiness(agent: Agent) -> dict[str, bool]:
    """Causes name hosts and users, so they go only to the log."""
    causes = await asyncio.gather(*(failure(check, agent) for check in _CHECKS.values()))
    for part, cause in zip(_CHECKS, causes, strict=True):
        if cause:
            logger.warning("Not ready: %s: %s", part, cause)
    return {part: not cause for part, cause in zip(_CHECKS, causes, strict=True)}


async def failure(check: Check, agent: Agent) -> str | None:
    try:
        await asyncio.wait_for(check(agent), _ANSWER_SECONDS)
    except Exception as error:
        return str(error).partition("\n")[0] or type(error).__name__
    return None


async def check_rasa_model(agent: Agent) -> None:
    if not (agent.is_ready() and names.TURN_ACTION in agent.domain.action_names_or_texts):
        raise CqgError("Rasa has loaded no model with the quiz in it.")


async def check_models(agent: Agent) -> None:
    """Asked as Rasa asks for an action, so that it meets the same proxy and the same token."""
    if not agent.action_endpoint:
        raise CqgError("endpoints.yml names no action_endpoint.")
    tracker = DialogueStateTracker(PROBE_ID, []).current_state()
    call = {"next_action": names.READY_ACTION, "tracker": tracker, "version": rasa.__version__}
    answer = await agent.action_endpoint.request(json=call)
    if not answer["responses"]:
        raise CqgError("The action server's models are not loaded, or hang.")


async def check_store(agent: Agent) -> None:
    await store_for(agent.tracker_store).check()


async def check_locks(agent: Agent) -> None:
    async with locked(agent.lock_store, f"{PROBE_ID}-{secrets.token_hex(8)}"):
        pass


_CHECKS: dict[str, Check] = {
    "rasa_model": check_rasa_model,
    "models": check_models,
    "store": check_store,
    "locks": check_locks,
}
