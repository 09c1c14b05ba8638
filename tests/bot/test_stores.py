"""Our use of Rasa's tracker stores, on real ones."""

import asyncio

import pytest
from rasa.core.brokers.file import FileEventBroker
from rasa.core.tracker_store import InMemoryTrackerStore, SQLTrackerStore
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, BotUttered, SessionStarted, SlotSet, UserUttered

from rasa_cqg.bot.serving.holding import store_for
from rasa_cqg.bot.wording import notice


class OwnStore(SQLTrackerStore):
    pass


def sqlite(folder, kind=SQLTrackerStore, **options):
    return kind(Domain.empty(), db=str(folder / "store.db"), **options)


def session():
    return [ActionExecuted("action_session_start"), SessionStarted()]


async def append(store, events, stored=None):
    stored = stored or await store.read("ann")
    for event in events:
        stored.tracker.update(event)
    return await store.append(stored, events)


def said(events):
    return [event.text for event in events if isinstance(event, UserUttered)]


@pytest.mark.parametrize(
    "make",
    [
        sqlite,
        lambda folder: sqlite(folder, OwnStore),
        lambda _: SQLTrackerStore(Domain.empty(), db=":memory:"),
        lambda _: InMemoryTrackerStore(Domain.empty()),
    ],
    ids=["sqlite", "subclass", "sqlite in memory", "memory"],
)
def test_of_two_rival_turns_only_the_first_is_saved(make, tmp_path):
    async def race():
        await append(store, session())
        first, second = await store.read("ann"), await store.read("ann")
        assert await append(store, [UserUttered("first")], first)
        assert not await append(store, [UserUttered("second"), UserUttered("third")], second)
        assert said((await rasas.retrieve("ann")).events) == ["first"]
        await store.check()
        await store.erase("ann")
        assert list(await rasas.keys()) == []

    rasas = make(tmp_path)
    store = store_for(rasas)
    asyncio.run(race())


def test_a_machine_whose_clock_is_behind_loses_no_turn(tmp_path):
    async def converse():
        await append(store, [*session(), UserUttered("old"), *session()])
        await append(store, [UserUttered("slow clock", timestamp=1)])
        await append(store, [UserUttered("next")])
        assert said((await store.read("ann")).tracker.events) == ["slow clock", "next"]
        assert said(await store.earlier_sessions("ann")) == ["old"]

    store = store_for(sqlite(tmp_path))
    asyncio.run(converse())


def test_rows_are_the_same_as_rasas_and_reach_the_event_broker(tmp_path):
    broker = FileEventBroker(str(tmp_path / "broker.log"))
    rasas = sqlite(tmp_path, event_broker=broker)
    events = [*session(), UserUttered("hello", {"name": "greet"}, message_id="1")]
    asyncio.run(append(store_for(rasas), events))
    assert (tmp_path / "broker.log").read_text().count("\n") == len(events)

    tracker = rasas.init_tracker("ben")
    tracker.update_with_events(events, rasas.domain, override_timestamp=False)
    asyncio.run(rasas.save(tracker))
    rows = [row[2:] for row in rasas.engine.execute("SELECT * FROM events ORDER BY id")]
    assert rows[: len(events)] == rows[len(events) :]


def test_events_are_read_as_rasa_reads_them(tmp_path):
    rasas = sqlite(tmp_path)
    events = [*session(), UserUttered("hello", {"name": "greet"}, message_id="1")]
    events += [BotUttered("Hi"), SlotSet("colour", ["red"]), ActionExecuted("action_listen")]
    asyncio.run(append(store_for(rasas), events))

    ours = asyncio.run(store_for(rasas).read("ann")).tracker.events

    theirs = asyncio.run(rasas.retrieve("ann")).events
    assert list(ours) == events[1:]  # A session begins at its SessionStarted.
    assert [event.as_dict() for event in ours] == [event.as_dict() for event in theirs]


def test_a_notice_has_the_bots_own_wording_or_else_the_shipped_one():
    assert notice("utter_cqg_busy", {"utter_cqg_busy": [{"text": "Wait."}]}) == "Wait."
    assert notice("utter_cqg_busy", {}).startswith("I am busy")
