import asyncio
import gc
import threading

import pytest

from rasa_cqg.bot.workers import BusyError, Workers, max_turns
from rasa_cqg.errors import CqgError


def test_work_is_refused_when_the_queue_is_full_or_slow_and_is_then_never_done():
    async def crowd():
        workers = Workers("test", threads=1, places=2, patience=0.05)
        first = asyncio.create_task(workers.run(go.wait))
        waiting, surplus = (asyncio.create_task(workers.run(done.append, n)) for n in (1, 2))
        with pytest.raises(BusyError):
            await surplus
        assert not waiting.done()
        with pytest.raises(BusyError):
            await waiting
        go.set()
        await first
        await asyncio.gather(workers.run(done.append, 3), workers.run(done.append, 4))

    go, done = threading.Event(), []
    asyncio.run(crowd())
    assert done == [3, 4]


def test_work_whose_caller_left_keeps_its_thread_and_its_error_is_not_logged(caplog, monkeypatch):
    def fail():
        go.wait()
        raise ValueError("my private reply")

    async def leave():
        workers = Workers("test", threads=1, places=1)
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(workers.run(fail), 0.2)
        with pytest.raises(BusyError):
            await workers.run(int)
        assert not workers.are_stuck
        monkeypatch.setattr("rasa_cqg.bot.workers._STUCK_SECONDS", 0)
        assert workers.are_stuck
        go.set()

    go = threading.Event()
    loop = asyncio.new_event_loop()
    loop.run_until_complete(leave())
    loop.run_until_complete(asyncio.sleep(0.2))
    loop.close()
    gc.collect()
    assert "private" not in caplog.text


@pytest.mark.parametrize("given", ["0", "-1", "many"])
def test_a_mistaken_capacity_is_named(monkeypatch, given):
    monkeypatch.setenv("RASA_CQG_MAX_TURNS", given)
    with pytest.raises(CqgError, match="RASA_CQG_MAX_TURNS"):
        max_turns()
