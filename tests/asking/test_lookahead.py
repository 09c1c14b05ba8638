import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from rasa_cqg.asking.cores import QUESTIONS_AT_ONCE
from rasa_cqg.asking.lookahead import Lookahead
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

TEXT = Passage("A text.")


class Counting:
    def __init__(self, failures=0):
        self.calls, self.failures, self.made_second = [], failures, threading.Event()

    def next_question(self, passage, asked, plan):
        self.calls.append(len(asked))
        if len(self.calls) <= self.failures:
            raise RuntimeError
        if asked:
            self.made_second.set()
        return Question(f"{len(asked)}?", "yes", Span(0, 1)) if len(asked) < plan.length else None


def test_it_changes_no_question(asker, passage):
    lookahead, asked = Lookahead(asker, size=2), []
    while question := lookahead.next_question(passage, asked, Plan(3)):
        asked.append(question)
    assert asked == list(asker.dialogue(passage, Plan(3)))


def test_the_next_question_is_made_unasked_and_only_once():
    source = Counting()
    lookahead = Lookahead(source)
    first = lookahead.next_question(TEXT, [], Plan(2))
    assert source.made_second.wait(30)
    assert lookahead.next_question(TEXT, [first], Plan(2)).text == "1?"
    assert lookahead.next_question(TEXT, [], Plan(2)) == first
    assert source.calls.count(0) == source.calls.count(1) == 1


def test_a_failure_is_not_remembered():
    lookahead = Lookahead(Counting(failures=1))
    with pytest.raises(RuntimeError):
        lookahead.next_question(TEXT, [], Plan(2))
    assert lookahead.next_question(TEXT, [], Plan(2)).text == "0?"


def test_a_full_backlog_takes_no_more_work_until_it_has_room():
    go_on, made_ahead = threading.Event(), []

    class Slow(Counting):
        def next_question(self, passage, asked, plan):
            if asked:
                assert go_on.wait(30)
                made_ahead.append(passage.text)
            return super().next_question(passage, asked, plan)

    lookahead = Lookahead(Slow(), backlog=1)
    first = [lookahead.next_question(Passage(text), [], Plan(2)) for text in "abc"]
    go_on.set()
    lookahead._background.shutdown()
    assert made_ahead == ["a"]
    assert lookahead._room_in_backlog.acquire(blocking=False)
    assert [question.text for question in first] == ["0?"] * 3


def test_no_work_ahead_begins_while_learners_wait_for_every_core(monkeypatch):
    monkeypatch.setattr("rasa_cqg.asking.lookahead.QUESTIONS_AT_ONCE", 1)
    is_waiting, go_on = threading.Event(), threading.Event()

    class Slow(Counting):
        def next_question(self, passage, asked, plan):
            if passage.text == "slow":
                is_waiting.set()
                assert go_on.wait(30)
            return super().next_question(passage, asked, plan)

    lookahead = Lookahead(source := Slow())
    with ThreadPoolExecutor(1) as learner:
        learner.submit(lookahead.next_question, Passage("slow"), [], Plan(0))
        assert is_waiting.wait(30)
        first = lookahead.next_question(TEXT, [], Plan(2))
        assert not source.made_second.wait(0.5)
        # Once its own learner wants it, it waits no longer.
        assert lookahead.next_question(TEXT, [first], Plan(2)).text == "1?"
        go_on.set()
    lookahead._background.shutdown()
    assert source.calls.count(1) == source.calls.count(2) == 1


def test_the_cache_holds_on_to_no_text():
    lookahead, passage = Lookahead(Counting()), Passage("A book.")
    lookahead.next_question(passage, [], Plan(2))
    lookahead._background.shutdown()
    kept = weakref.ref(passage)
    del passage
    assert kept() is None


def test_questions_made_at_the_same_time_are_those_made_alone(asker, passage):
    def dialogue(seed):
        return list(asker.dialogue(passage, Plan(2, seed=seed)))

    with ThreadPoolExecutor(3) as together:
        assert list(together.map(dialogue, range(3))) == list(map(dialogue, range(3)))


def test_a_crowd_has_only_a_few_questions_made_at_once():
    at_work, counts = set(), []

    class Slow:
        def next_question(self, passage, asked, plan):
            at_work.add(passage)
            time.sleep(0.02)
            counts.append(len(at_work))
            at_work.remove(passage)

    lookahead, texts = Lookahead(Slow()), [Passage(str(number)) for number in range(30)]
    with ThreadPoolExecutor(len(texts)) as learners:
        list(learners.map(lambda text: lookahead.next_question(text, [], Plan()), texts))
    assert len(counts) == len(texts)
    assert max(counts) <= QUESTIONS_AT_ONCE + 1
