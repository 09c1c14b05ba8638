"""Making the next question while the learner types."""

import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from rasa_cqg.asking.asker import QuestionSource
from rasa_cqg.asking.cores import QUESTIONS_AT_ONCE
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.passages.passage import Passage

# A text stands in it as a digest, so that the cache holds on to no books.
_Key = tuple[str, tuple[Question, ...], Plan]
_Promise = Future[Question | None]
# Work that began at once would take a core from the reply that is still on its way out.
_REPLYS_HEAD_START_SECONDS = 0.15


class Lookahead:
    """Only a cache: a question never depends on the learner's replies, so it can be made early."""

    def __init__(self, source: QuestionSource, *, size: int = 1024, backlog: int = 64) -> None:
        self._source, self._size = source, size
        self._questions: OrderedDict[_Key, _Promise] = OrderedDict()
        self._lock = threading.Condition()
        # Questions that are being made, or that a learner is waiting for.
        self._in_hand = 0
        self._room_in_backlog = threading.BoundedSemaphore(backlog)
        # More at once would be no faster, and the memory that each takes is not given back.
        self._room_for_live_work = threading.BoundedSemaphore(QUESTIONS_AT_ONCE + 1)
        self._background = ThreadPoolExecutor(QUESTIONS_AT_ONCE, thread_name_prefix="lookahead")

    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None:
        if question := self._now(passage, (passage.digest, tuple(asked), plan)):
            self._soon(passage, (passage.digest, (*asked, question), plan))
        return question

    def _now(self, passage: Passage, key: _Key) -> Question | None:
        with self._lock:
            future = self._questions.get(key)
            # A learner does not wait behind work for others that has not begun.
            is_ours = future is None or future.cancel() or (future.done() and future.exception())
            if future is None or is_ours:
                self._take_on(future := Future())
            self._keep(key, future)
        if is_ours:
            with self._room_for_live_work:
                self._make(future, passage, key)
        return future.result()

    def _soon(self, passage: Passage, key: _Key) -> None:
        with self._lock:
            if key not in self._questions and self._room_in_backlog.acquire(blocking=False):
                start = time.monotonic() + _REPLYS_HEAD_START_SECONDS
                self._keep(key, future := _Promise())
                work = self._background.submit(self._when_free, start, future, passage, key)
                work.add_done_callback(lambda _: self._room_in_backlog.release())

    def _when_free(self, start: float, future: _Promise, passage: Passage, key: _Key) -> None:
        time.sleep(max(0, start - time.monotonic()))
        with self._lock:
            self._lock.wait_for(lambda: self._in_hand < QUESTIONS_AT_ONCE)
            if future.cancelled():
                return
            self._take_on(future)
        self._make(future, passage, key)

    def _take_on(self, future: _Promise) -> None:
        future.set_running_or_notify_cancel()
        self._in_hand += 1

    def _make(self, future: _Promise, passage: Passage, key: _Key) -> None:
        try:
            future.set_result(self._source.next_question(passage, *key[1:]))
        except Exception as error:
            future.set_exception(error)
        finally:
            with self._lock:
                self._in_hand -= 1
                self._lock.notify_all()

    def _keep(self, key: _Key, future: _Promise) -> None:
        self._questions[key] = future
        self._questions.move_to_end(key)
        if len(self._questions) > self._size:
            self._questions.popitem(last=False)[1].cancel()
