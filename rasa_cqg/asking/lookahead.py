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
# Work that began at once would take a core from the reply that is still on its way out.
_REPLYS_HEAD_START_SECONDS = 0.15


class Lookahead:
    """Only a cache: a question never depends on the learner's replies, so it can be made early."""

    def __init__(self, source: QuestionSource, *, size: int = 1024, backlog: int = 64) -> None:
        self._source, self._size = source, size
        self._questions: OrderedDict[_Key, Future[Question | None]] = OrderedDict()
        self._lock = threading.Lock()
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
                future = Future()
                future.set_running_or_notify_cancel()
            self._keep(key, future)
        if is_ours:
            try:
                with self._room_for_live_work:
                    future.set_result(self._source.next_question(passage, *key[1:]))
            except Exception as error:
                future.set_exception(error)
        return future.result()

    def _soon(self, passage: Passage, key: _Key) -> None:
        with self._lock:
            if key not in self._questions and self._room_in_backlog.acquire(blocking=False):
                start = time.monotonic() + _REPLYS_HEAD_START_SECONDS
                future = self._background.submit(self._not_before, start, passage, key)
                future.add_done_callback(lambda _: self._room_in_backlog.release())
                self._keep(key, future)

    def _not_before(self, start: float, passage: Passage, key: _Key) -> Question | None:
        time.sleep(max(0, start - time.monotonic()))
        return self._source.next_question(passage, *key[1:])

    def _keep(self, key: _Key, future: "Future[Question | None]") -> None:
        self._questions[key] = future
        self._questions.move_to_end(key)
        if len(self._questions) > self._size:
            self._questions.popitem(last=False)[1].cancel()
