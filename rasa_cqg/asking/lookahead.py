"""Making the next question while the learner types."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from rasa_cqg.asking.asker import QuestionSource
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.passages.passage import Passage

_Key = tuple[Passage, tuple[Question, ...], Plan]


class Lookahead:
    """Only a cache: a question never depends on the learner's replies, so it can be made early."""

    def __init__(self, source: QuestionSource, *, size: int = 128) -> None:
        self._source, self._size = source, size
        self._questions: OrderedDict[_Key, Future[Question | None]] = OrderedDict()
        self._lock = threading.Lock()
        self._background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lookahead")

    def next_question(
        self, passage: Passage, asked: Sequence[Question], plan: Plan
    ) -> Question | None:
        question = self._now((passage, tuple(asked), plan))
        if question:
            following = (passage, (*asked, question), plan)
            with self._lock:
                if following not in self._questions:
                    self._keep(following, self._background.submit(self._make, following))
        return question

    def _now(self, key: _Key) -> Question | None:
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
                future.set_result(self._make(key))
            except Exception as error:
                future.set_exception(error)
        return future.result()

    def _make(self, key: _Key) -> Question | None:
        return self._source.next_question(*key)

    def _keep(self, key: _Key, future: "Future[Question | None]") -> None:
        self._questions[key] = future
        self._questions.move_to_end(key)
        if len(self._questions) > self._size:
            self._questions.popitem(last=False)[1].cancel()
