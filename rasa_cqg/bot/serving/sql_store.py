"""Rasa's own table of events, used so that several servers can share it.

Rasa's `SQLTrackerStore` blocks the event loop, finds a session by timestamps that two machines may
disagree on, and drops a turn's events without a word when another turn was saved first.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar

import sqlalchemy as sa
from rasa.core.tracker_store import SQLTrackerStore, create_engine_kwargs
from rasa.shared.core.events import Event, SessionStarted
from rasa.shared.core.trackers import DialogueStateTracker
from sqlalchemy.engine import Connection

from rasa_cqg.bot import names
from rasa_cqg.bot.logs import described
from rasa_cqg.bot.serving.refusals import Refusal, logged
from rasa_cqg.bot.serving.store import PROBE_ID, Store, Stored
from rasa_cqg.bot.workers import Workers, max_turns

logger = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_EVENTS = SQLTrackerStore.SQLEvent.__table__
_ANSWER_SECONDS = 30
# What makes a conversation's writers take turns, until the end of the transaction.
_EXCLUSION = {
    "sqlite": ["BEGIN IMMEDIATE"],
    "postgresql": [
        "SET LOCAL lock_timeout = '10s'",
        # A machine that dies closes no connection.
        "SET LOCAL idle_in_transaction_session_timeout = '10s'",
        "SELECT pg_advisory_xact_lock(hashtext(:sender))",
    ],
}


class SqlStore(Store):
    """Deletes for a subclass of Rasa's store, which may read and write in a way of its own."""

    def __init__(self, tracker_store: SQLTrackerStore) -> None:
        super().__init__(tracker_store)
        self._engine = tracker_store.engine
        self._engine.hide_parameters = True  # Rasa logs the errors of its own saves.
        self._is_sqlite = self._engine.dialect.name == "sqlite"

    async def erase(self, sender: str) -> None:
        await self._run(self._erase, sender)

    async def _run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        return work(*arguments)

    def _erase(self, sender: str) -> None:
        with self._engine.connect() as database:
            if self._is_sqlite:
                database.exec_driver_sql("PRAGMA secure_delete = ON")
            with _alone_with(sender, database):
                database.execute(_EVENTS.delete().where(_EVENTS.c.sender_id == sender))
            if self._is_sqlite:
                # Rows that once moved between pages left copies, which only a rewrite removes.
                database.exec_driver_sql("VACUUM")
                database.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


class SharedSqlStore(SqlStore):
    def __init__(self, tracker_store: SQLTrackerStore) -> None:
        super().__init__(tracker_store)
        url = tracker_store.engine.url
        # Pinged, or the first turn after a restart of the database would fail.
        self._engine = sa.create_engine(url, pool_pre_ping=True, **create_engine_kwargs(url))
        # SQLite has one writer, and a turn had better wait for it here than time out there.
        threads = 1 if self._is_sqlite else 8
        self._workers = Workers("store", threads=threads, places=max_turns() + threads)
        self._has_table = False

    async def read(self, sender: str) -> Stored:
        return await self._run(self._read, sender)

    async def size(self, sender: str) -> int:
        # Only SQLite takes more than Rasa's column declares.
        if not self._is_sqlite and (len(sender) > 255 or "\0" in sender):
            message = '"sender" must be text of at most 255 characters, without NUL.'
            raise Refusal(HTTPStatus.BAD_REQUEST, message)
        return int((await self._run(self._select, _size(sender)))[0][0])

    async def earlier_sessions(self, sender: str) -> list[Event]:
        earlier = _data(sender).where(_EVENTS.c.id < _session_start(sender))
        return await self._run(lambda: _events(self._select(earlier)))

    async def append(self, stored: Stored, events: Sequence[Event]) -> bool:
        sender = stored.tracker.sender_id
        try:
            is_saved = await self._run(self._append, sender, stored.size, events)
        except asyncio.TimeoutError as error:
            raise logged(error, names.UNCONFIRMED_RESPONSE) from None
        if is_saved and (broker := self.tracker_store.event_broker):
            try:
                await self.tracker_store._stream_new_events(broker, events, sender)
            except Exception as error:
                logger.error("The event broker missed a turn: %s", described(error))
        return is_saved

    async def check(self) -> None:
        await self._run(self._try_writing)

    async def _run(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        def with_a_table() -> _Result:
            # Rasa makes it at its start, or never if the database is down then.
            if not self._has_table:
                _EVENTS.create(self._engine, checkfirst=True)
                self._has_table = True
            return work(*arguments)

        return await asyncio.wait_for(self._workers.run(with_a_table), _ANSWER_SECONDS)

    def _select(self, query: Any) -> list[Any]:
        with self._engine.connect() as database:
            return list(database.execute(query))

    def _read(self, sender: str) -> Stored:
        # One statement, so that the events and their count are of one moment.
        session = _data(sender).where(_EVENTS.c.id >= _session_start(sender))
        rows = self._select(session.add_columns(_size(sender).correlate(None).scalar_subquery()))
        slots = self.tracker_store.domain.slots
        tracker = DialogueStateTracker.from_events(sender, _events(rows), slots)
        return Stored(tracker, rows[0][1] if rows else 0)

    def _append(self, sender: str, size: int, events: Sequence[Event]) -> bool:
        rows = [_row(sender, event) for event in events]
        with self._engine.connect() as database, _alone_with(sender, database) as transaction:
            if database.scalar(_size(sender)) != size:
                return False
            database.execute(_EVENTS.insert(), rows)
            try:
                transaction.commit()
            except sa.exc.DBAPIError as error:
                # The commit may have arrived, and only its answer been lost.
                raise logged(error, names.UNCONFIRMED_RESPONSE) from None
        return True

    def _try_writing(self) -> None:
        with self._engine.connect() as database, _alone_with(PROBE_ID, database) as transaction:
            database.scalar(_size(PROBE_ID))
            database.execute(_EVENTS.insert(), _row(PROBE_ID, SessionStarted()))
            transaction.rollback()


@contextmanager
def _alone_with(sender: str, database: Connection) -> Iterator[Any]:
    with database.begin() as transaction:
        for statement in _EXCLUSION.get(database.dialect.name, []):
            database.execute(sa.text(statement), {"sender": sender})
        yield transaction


def _size(sender: str) -> Any:
    return sa.select(sa.func.count()).select_from(_EVENTS).where(_EVENTS.c.sender_id == sender)


def _data(sender: str) -> Any:
    return sa.select(_EVENTS.c.data).where(_EVENTS.c.sender_id == sender).order_by(_EVENTS.c.id)


def _session_start(sender: str) -> Any:
    starts = [_EVENTS.c.sender_id == sender, _EVENTS.c.type_name == SessionStarted.type_name]
    latest = sa.select(sa.func.coalesce(sa.func.max(_EVENTS.c.id), 0)).where(*starts)
    return latest.correlate(None).scalar_subquery()


def _events(rows: Sequence[Any]) -> list[Event]:
    """As Rasa's `deserialise_events`, which searches all classes of event again for each one."""
    class_of = cache(Event.resolve_by_type)
    stored = (json.loads(row.data) for row in rows)
    events = (kind._from_parameters(each) for each in stored if (kind := class_of(each["event"])))
    return list(filter(None, events))


def _row(sender: str, event: Event) -> dict[str, Any]:
    data = event.as_dict()
    return {
        "sender_id": sender,
        "type_name": event.type_name,
        "timestamp": event.timestamp,
        "intent_name": data.get("parse_data", {}).get("intent", {}).get("name"),
        "action_name": data.get("name"),
        "data": json.dumps(data),
    }
