"""A lock store in Redis, for `endpoints.yml`.

Rasa's own `type: redis` reads a lock and then writes it, so two servers can both take it. And the
lock of a server that was killed stands for 60 seconds.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from rasa.core.lock_store import InMemoryLockStore, LockStore
from rasa.utils.endpoints import EndpointConfig
from redis.asyncio import Redis
from redis.asyncio.lock import Lock
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

POLL_SECONDS = 0.05
_LEASE_SECONDS = 4
_OPTIONS = {
    "socket_timeout": 5,
    "socket_connect_timeout": 5,
    # Or each connection that a restart of Redis has closed would fail one turn.
    "retry": Retry(NoBackoff(), retries=1),
    "retry_on_error": [RedisConnectionError],
}


class RedisLeases(LockStore):
    """A lock lasts a few seconds, and is renewed for as long as its holder lives."""

    def __init__(self, endpoint_config: EndpointConfig) -> None:
        self._redis = Redis.from_url(str(endpoint_config.url), **_OPTIONS | endpoint_config.kwargs)
        # Keeps this server's own messages in the order in which they came.
        self._queue = InMemoryLockStore()

    @asynccontextmanager
    async def lock(self, conversation_id: str, *_: float, **__: float) -> AsyncIterator[None]:
        async with self._queue.lock(conversation_id, wait_time_in_seconds=POLL_SECONDS):
            name = f"cqg-lease:{conversation_id}"
            lease = self._redis.lock(name, _LEASE_SECONDS, POLL_SECONDS, thread_local=False)
            await lease.acquire()
            renewing = asyncio.create_task(_renew(lease))
            try:
                yield
            finally:
                renewing.cancel()
                with suppress(RedisError):  # It then runs out by itself.
                    await lease.release()


async def _renew(lease: Lock) -> None:
    while True:
        await asyncio.sleep(_LEASE_SECONDS / 4)
        # A lease that is lost does no harm: the store takes only the first of two rival turns.
        with suppress(RedisError):
            await lease.reacquire()
