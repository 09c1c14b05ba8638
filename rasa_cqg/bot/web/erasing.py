"""Removing a conversation, which no Rasa store can do."""

from http import HTTPStatus

from rasa.core.tracker_store import InMemoryTrackerStore, SQLTrackerStore, TrackerStore

from rasa_cqg.bot.web.refusals import Refusal


def erase(store: TrackerStore, sender: str) -> None:
    if isinstance(store, InMemoryTrackerStore):
        store.store.pop(sender, None)
    elif isinstance(store, SQLTrackerStore):
        _erase_rows(store, sender)
    else:
        raise Refusal(
            HTTPStatus.NOT_IMPLEMENTED,
            f"Nothing was deleted: this server's store ({type(store).__name__}) does not allow it. "
            "Ask whoever runs the server.",
        )


def _erase_rows(store: SQLTrackerStore, sender: str) -> None:
    events = store.SQLEvent.__table__
    is_sqlite = store.engine.dialect.name == "sqlite"
    with store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as database:
        if is_sqlite:
            database.exec_driver_sql("PRAGMA secure_delete = ON")
        database.execute(events.delete().where(events.c.sender_id == sender))
        if is_sqlite:
            # Rows that once moved between pages left copies, which only a rewrite removes.
            database.exec_driver_sql("VACUUM")
            database.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
