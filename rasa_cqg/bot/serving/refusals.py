"""Failures as the client hears of them, and as the log does."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypeVar

from rasa_cqg.bot import names
from rasa_cqg.bot.logs import described
from rasa_cqg.bot.wording import notice
from rasa_cqg.bot.workers import BusyError, shielded
from rasa_cqg.errors import CqgError, TextError

if TYPE_CHECKING:  # It brings in TensorFlow, which `rasa-cqg results` does without.
    from rasa.core.agent import Agent

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")
# The event loop keeps only weak references to its tasks.
_running: set["asyncio.Task[Any]"] = set()


class Refusal(CqgError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status

    def worded(self, agent: "Agent | None") -> str:
        return str(self)


class Notice(Refusal):
    """Its message is the name of a response, which the bot's domain words."""

    def worded(self, agent: "Agent | None") -> str:
        return notice(str(self), agent.domain.responses if agent and agent.domain else {})


class MovedOn(Notice):
    def __init__(self) -> None:
        super().__init__(HTTPStatus.CONFLICT, names.MOVED_ON_RESPONSE)


class ActionFailed(Refusal):
    """Its message is the policy's apology."""


@contextmanager
def as_refusals() -> Iterator[None]:
    """Lets nothing but a `Refusal` out."""
    try:
        yield
    except Refusal:
        raise
    except TextError as error:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)) from None
    except BusyError:
        raise Notice(HTTPStatus.SERVICE_UNAVAILABLE, names.BUSY_RESPONSE) from None
    except Exception as error:
        raise logged(error, names.NOT_SAVED_RESPONSE) from None


def logged(error: BaseException, response: str) -> Notice:
    logger.error("A request failed: %s", described(error))
    return Notice(HTTPStatus.SERVICE_UNAVAILABLE, response)


async def to_the_end(work: Awaitable[_Result]) -> _Result:
    """Sanic cancels a handler when its client disconnects. This work goes on regardless."""

    async def run() -> _Result:
        with as_refusals():
            return await work

    task = asyncio.create_task(run())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return await shielded(task)
