"""The action server's one tutor, and the threads that run it."""

import ctypes
import os
import platform
from functools import cache

from rasa_cqg.asking.answering import Answerer
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.asking.lookahead import Lookahead
from rasa_cqg.asking.questions import Plan
from rasa_cqg.bot.library import configured_library
from rasa_cqg.bot.workers import Workers, max_turns
from rasa_cqg.grading.grader import Grader
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.tutor import Tutor

# Most of them only wait for the engine. With few, a quick move would wait behind those.
WORKERS = Workers("tutor", threads=16, places=max_turns())


@cache
def warm_tutor() -> Tutor:
    """Loads the models and runs them once, so that no learner waits for that."""
    asker = Asker.load(os.environ.get("RASA_CQG_ENGINE") or DEFAULT_ENGINE)
    asker.next_question(Passage("The library opens at nine on Mondays."), [], Plan())
    grader = Grader.load()
    grader.grade("When does the library open?", ["at nine"], "early in the morning")
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)  # It would keep all that loading the models has freed.
    library = configured_library()
    return Tutor(
        asker=Lookahead(asker),
        grader=grader,
        answerer=Answerer(asker.checkers.reader),
        library=library,
    )
