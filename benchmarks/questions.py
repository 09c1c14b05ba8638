"""One question from each engine, checked and unchecked, beside an unchecked one from the peer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter

from benchmarks.peer import Peer
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE, load_engine
from rasa_cqg.asking.questions import Cue, Plan, Question
from rasa_cqg.passages.passage import Passage

PEER = "peer, unchecked"


def time_questions(
    passages: Sequence[Passage], engines: Sequence[str], plan: Plan
) -> dict[str, list[float]]:
    """Seconds for each question. The unchecked ones are for the default engine's answers."""
    seconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        started = perf_counter()
        yield
        seconds[name].append(perf_counter() - started)

    warm_up, cues = Passage("The museum opened in 1905."), []
    for name in engines:
        asker = Asker.load(name)
        asker.next_question(warm_up, [], plan)
        for passage in passages:
            asked: list[Question] = []
            while len(asked) < plan.length:
                with timed(f"{name}, checked"):
                    question = asker.next_question(passage, asked, plan)
                if not question:
                    break
                if name == DEFAULT_ENGINE:
                    cues.append(_cue(passage, asked, question))
                asked.append(question)

    for name in engines:
        engine = load_engine(name)
        engine.draft([Cue(passage=warm_up, history=[], focus=warm_up.sentences[0])])
        for cue in cues:
            with timed(f"{name}, unchecked"):
                engine.draft([cue])

    peer = Peer()
    peer.question(warm_up.text, [], "1905")
    for cue in cues:
        text, span = cue.passage.text, cue.answer_span
        answer = span.of(text) if span else str(cue.answer)
        with timed(PEER):
            peer.question(text, cue.history, answer)
    return seconds


def _cue(passage: Passage, asked: Sequence[Question], question: Question) -> Cue:
    history = [earlier.as_exchange(passage) for earlier in asked]
    return Cue(passage=passage, history=history, focus=question.evidence, answer=question.answer)
