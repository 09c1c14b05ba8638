"""One learner's turn, which judges a reply and asks the next question, beside the floor."""

from collections.abc import Iterator, Sequence
from time import sleep

from benchmarks.learners import Learner, RestLearner, WebLearner, question_number
from benchmarks.sample_texts import book
from benchmarks.servers import IDLE
from benchmarks.timing import Timings, timed
from rasa_cqg.bot.library import configured_library
from rasa_cqg.cli.servers import Bot

FLOOR, LATE_FLOOR = "The floor", "The floor's 100th turn"
_THINKING_SECONDS = 3
_TURNS_TIMED = 6
_EARLIER_TURNS = 100 - _TURNS_TIMED
# A first wrong reply only earns another try. The second closes the question.
_WRONG_REPLY = "a purple submarine"


def time_floor(bot: Bot) -> list[float]:
    return [seconds for _ in range(3) for seconds in _idle_turns(RestLearner(bot))]


def time_turns(bot: Bot, texts: Sequence[str]) -> Timings:
    def turns(learner: Learner, text: str, pause: float = _THINKING_SECONDS) -> Iterator[float]:
        learner.start(text, 2 * _TURNS_TIMED)
        return _closing_turns(learner, pause)

    # A last word makes it another text, so that no row finds another's questions.
    return {
        "REST, after 3 s": [s for text in texts for s in turns(RestLearner(bot), f"{text}\nOne")],
        "Web, after 3 s": [s for text in texts for s in turns(WebLearner(bot), f"{text}\nTwo")],
        "Web, after 3 s, on 100,000 words": list(turns(WebLearner(bot), book(texts, 100_000))),
        "REST, with no pause": [
            s for text in texts for s in turns(RestLearner(bot), f"{text}\nThree", pause=0)
        ],
    }


def time_late_turns(bot: Bot, texts: Sequence[str]) -> Timings:
    """The turns on each side of a conversation's 100th."""
    library = configured_library()
    long_text = "\n\n".join([*texts, *(library.read(n).text for n in library.names())])
    idler, timings = RestLearner(bot), Timings()
    for name, learner in (("REST", RestLearner(bot)), ("Web", WebLearner(bot))):
        learner.start(long_text, 60)
        for _ in range(_EARLIER_TURNS):
            learner.say(_WRONG_REPLY)
        timings[f"{name}, after 3 s"] = list(_closing_turns(learner, _THINKING_SECONDS))
    for _ in range(_EARLIER_TURNS + _TURNS_TIMED // 2):
        idler.say(IDLE)
    return timings | {LATE_FLOOR: list(_idle_turns(idler))}


def _closing_turns(learner: Learner, pause: float) -> Iterator[float]:
    for _ in range(_TURNS_TIMED):
        before = question_number(learner.say(_WRONG_REPLY))
        sleep(pause)
        seconds, said = timed(learner.say, _WRONG_REPLY)
        # A yes or no gets no second try, which puts the next question out of step.
        if before and question_number(said) == before + 1:
            yield seconds
        else:
            learner.say(_WRONG_REPLY)


def _idle_turns(learner: Learner) -> Iterator[float]:
    for _ in range(_TURNS_TIMED):
        sleep(_THINKING_SECONDS)  # Like the other turns, it then starts from an idle machine.
        yield timed(learner.say, IDLE)[0]
