import threading

import pytest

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
