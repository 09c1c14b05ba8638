"""Every learner's results, from the store that the working directory's endpoints.yml names."""

from typing import NamedTuple

from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
from rasa.core.utils import AvailableEndpoints
from rasa.shared.core.domain import Domain
from rasa.shared.exceptions import RasaException
from sqlalchemy.exc import DBAPIError

from rasa_cqg.bot.launch.store import open_store
from rasa_cqg.bot.stored import StoredFormatError
from rasa_cqg.bot.web.results import Row, result_rows
from rasa_cqg.errors import CqgError


class StoredResults(NamedTuple):
    rows: list[Row]
    unreadable: int
    """Conversations that a later release stored."""


async def stored_results() -> StoredResults:
    try:
        store = open_store(AvailableEndpoints.read_endpoints("endpoints.yml").tracker_store)
        store.domain = Domain.load("domain.yml")
    except RasaException as error:
        raise CqgError(str(error)) from None
    if isinstance(store, InMemoryTrackerStore):
        raise CqgError("endpoints.yml names no tracker store that outlives the server.")
    try:
        return await _results_in(store)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise CqgError(f"The conversation store cannot be read: {cause}.") from None


async def _results_in(store: TrackerStore) -> StoredResults:
    rows, unreadable = [], 0
    for sender in await store.keys():
        # A learner may have deleted it since the listing.
        if (tracker := await store.retrieve_full_tracker(sender)) is not None:
            try:
                rows += list(result_rows(sender, list(tracker.events), for_learner=False))
            except StoredFormatError:
                unreadable += 1
    rows.sort(
        key=lambda row: (not row.learner, row.learner.casefold(), row.started, row.conversation)
    )
    return StoredResults(rows, unreadable)
