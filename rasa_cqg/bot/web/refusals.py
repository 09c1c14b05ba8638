"""Failures as the client hears of them, and as the log does."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, TypeVar

from rasa_cqg.errors import CqgError, TextError

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")
# The event loop keeps only weak references to its tasks.
_running: set["asyncio.Task[Any]"] = set()


class Refusal(CqgError):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def as_refusals() -> Iterator[None]:
    """Lets nothing but a `Refusal` out."""
    try:
        yield
    except Refusal:
        raise
    except TextError as error:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)) from None
    except Exception as error:
        # A database's error quotes the rows that it could not write, so only ours are logged.
        cause = error if isinstance(error, CqgError) else type(error).__name__
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("A request failed: %s\n%s", cause, frames)
        raise Refusal(
            HTTPStatus.SERVICE_UNAVAILABLE,
            "Something went wrong on the server, so that did not count. Try again in a moment.",
        ) from None


async def to_the_end(work: Awaitable[_Result]) -> _Result:
    """Sanic cancels a handler when its client disconnects. This work goes on regardless."""

    async def run() -> _Result:
        with as_refusals():
            return await work

    task = asyncio.create_task(run())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return await asyncio.shield(task)
