"""Opening the tracker store, and finding quizzes in it."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from rasa.core.tracker_store import InMemoryTrackerStore, SQLTrackerStore, TrackerStore
from rasa.utils.endpoints import EndpointConfig

from rasa_cqg.bot.events import tracker_state
from rasa_cqg.bot.stored import StoredFormatError
from rasa_cqg.errors import CqgError
from rasa_cqg.tutoring.score import Score

_RECENT_CONVERSATIONS = 20
_ADDRESS = ("dialect", "port", "db", "username", "password", "login_db", "query")


def open_store(config: EndpointConfig | None) -> TrackerStore:
    """Given a store that it cannot use, Rasa would carry on and save nothing."""
    if config and str(config.type).lower() == "sql":
        _try_connecting(config)
    store = TrackerStore.create(config)
    if isinstance(store, InMemoryTrackerStore) and config and config.type != "in_memory":
        raise CqgError(f"endpoints.yml names a tracker store that is not known: {config.type}.")
    return store


def _try_connecting(config: EndpointConfig) -> None:
    address = {name: config.kwargs[name] for name in _ADDRESS if name in config.kwargs}
    url = SQLTrackerStore.get_db_url(host=config.url, **address)
    engine = sa.create_engine(url, poolclass=sa.pool.NullPool)
    try:
        with engine.connect() as database:
            if engine.dialect.name == "sqlite":
                database.exec_driver_sql("BEGIN IMMEDIATE")
    except sa.exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        name = engine.url.database
        raise CqgError(f"The conversation store {name} cannot be used: {cause}.") from None


async def recent_quizzes(store: TrackerStore, prefix: str) -> list[dict[str, Any]]:
    """The latest quiz of each recent conversation whose id has `prefix`, last used first."""
    ids = sorted(key for key in await store.keys() if key.startswith(prefix))
    trackers = [await store.retrieve(key) for key in ids[-_RECENT_CONVERSATIONS:]]
    quizzes = []
    for tracker in sorted(filter(None, trackers), key=lambda found: -found.events[-1].timestamp):
        with suppress(StoredFormatError):
            if quiz := tracker_state(tracker.applied_events()).quiz:
                score = Score.of(quiz.asked)
                quizzes.append(
                    {
                        "conversation": tracker.sender_id,
                        "title": quiz.text.title,
                        "text_sha256": quiz.text.digest,
                        "is_open": quiz.open is not None,
                        "number": None if quiz.is_reviewing else len(quiz.closed) + 1,
                        "right": score.right,
                        "asked": score.asked,
                    }
                )
    return quizzes
