"""Blocking work in threads, behind a queue that is bounded in length and in time."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from rasa_cqg.errors import CqgError

_Result = TypeVar("_Result")

PATIENCE_SECONDS = 20
_DEFAULT_MAX_TURNS = 200
_STUCK_SECONDS = 120


class BusyError(CqgError):
    """The work was not begun."""


def max_turns() -> int:
    """How many turns one server takes on at once."""
    given = os.environ.get("RASA_CQG_MAX_TURNS") or str(_DEFAULT_MAX_TURNS)
    if not (given.isdecimal() and int(given)):
        raise CqgError("RASA_CQG_MAX_TURNS must be a whole number above 0.")
    return int(given)


class Workers:
    def __init__(
        self, name: str, *, threads: int, places: int, patience: float = PATIENCE_SECONDS
    ) -> None:
        """`places` counts the work that is running and the work that waits."""
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._threads, self._places, self._patience = asyncio.Semaphore(threads), places, patience
        self._last_begun = 0.0

    @property
    def are_stuck(self) -> bool:
        return self._threads.locked() and time.monotonic() - self._last_begun > _STUCK_SECONDS

    async def run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        if not self._places:
            raise BusyError
        self._places -= 1
        try:
            await asyncio.wait_for(self._threads.acquire(), self._patience)
        except asyncio.TimeoutError:
            self._places += 1
            raise BusyError from None
        except asyncio.CancelledError:
            self._places += 1
            raise
        self._last_begun = time.monotonic()
        running = asyncio.get_running_loop().run_in_executor(self._pool, work, *arguments)
        # A thread cannot be stopped, so it keeps its place even when its caller has left.
        running.add_done_callback(self._release)
        return await shielded(running)

    def _release(self, _: object) -> None:
        self._threads.release()
        self._places += 1


def shielded(running: "asyncio.Future[_Result]") -> "asyncio.Future[_Result]":
    """Like `asyncio.shield`, which would log the error of work whose caller has left."""
    running.add_done_callback(lambda done: done.cancelled() or done.exception())
    return asyncio.shield(running)
