"""Many learners at once, and what they leave in the action server's memory."""

import random
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from time import monotonic, sleep
from typing import NamedTuple

import psutil

from benchmarks.learners import RestLearner, WebLearner, question_number
from benchmarks.timing import timed
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.cores import QUESTIONS_AT_ONCE
from rasa_cqg.asking.questions import Plan
from rasa_cqg.cli.servers import Bot
from rasa_cqg.errors import CqgError
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.passage import Passage

_SECONDS_BETWEEN_REPLIES = 15
_REPLIES = 4
_PLAN = Plan(8)
_CONVERSATIONS_PER_NEW_TEXT = 10


class Lesson(NamedTuple):
    starts: list[float]
    """Seconds for each learner's first question."""
    replies: list[float]
    errors: int
    """Turns that did not end in the next question."""


def time_lesson(bot: Bot, texts: Sequence[str]) -> Lesson:
    """A learner for each of `texts`, at the page. All replies are right: the most work there is."""
    answers, chance = _right_answers(set(texts)), random.Random(0)
    began, starts, replies = monotonic(), list[float](), list[float]()

    def study(text: str, arrival: float) -> None:
        sleep(arrival)
        learner = WebLearner(bot)
        starts.append(timed(learner.start, text, _PLAN.length)[0])
        for number, answer in enumerate(answers[text], start=1):
            sleep(max(0, began + arrival + number * _SECONDS_BETWEEN_REPLIES - monotonic()))
            seconds, said = timed(learner.say, f"I think it is {answer}")
            replies.append(seconds)
            if question_number(said) != number + 1:
                raise CqgError(said)

    with ThreadPoolExecutor(len(texts)) as learners:
        lessons = [
            learners.submit(study, text, chance.uniform(0, _SECONDS_BETWEEN_REPLIES))
            for text in texts
        ]
    errors = [error for lesson in lessons if (error := lesson.exception())]
    for error in errors:
        print(f"A learner stopped at: {error}", file=sys.stderr)
    return Lesson(starts, replies, len(errors))


def memory_over_conversations(bot: Bot, texts: Sequence[str], steps: Sequence[int]) -> list[int]:
    """The action server's resident bytes, after each of `steps` conversations in all."""
    [server] = (p for p in psutil.Process().children() if "action_server" in " ".join(p.cmdline()))

    def converse(number: int) -> None:
        batch, learner = number // _CONVERSATIONS_PER_NEW_TEXT, RestLearner(bot)
        learner.start(f"{texts[batch % len(texts)]}\nText {batch}", _PLAN.length)
        learner.say(f"a guess, number {number}")

    resident = []
    with ThreadPoolExecutor(QUESTIONS_AT_ONCE) as learners:
        for first, stop in zip([0, *steps], steps, strict=False):
            list(learners.map(converse, range(first, stop)))
            resident.append(server.memory_info().rss)
    return resident


def _right_answers(texts: set[str]) -> dict[str, list[str]]:
    """The same text gives the same dialogue, so a second asker knows what the bot will ask."""
    asker = Asker.load()

    def answers(text: str) -> list[str]:
        passage = Passage(clean_text(text))
        return [q.answer_text(passage) for q in islice(asker.dialogue(passage, _PLAN), _REPLIES)]

    with ThreadPoolExecutor(QUESTIONS_AT_ONCE) as workers:
        return dict(zip(texts, workers.map(answers, texts), strict=True))
