"""One checked question, beside one unchecked question from the peer."""

from collections import defaultdict
from collections.abc import Sequence
from time import perf_counter

from benchmarks.peer import Peer
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.passages.passage import Passage

PEER = "peer"


def time_questions(
    passages: Sequence[Passage], engines: Sequence[str], plan: Plan
) -> dict[str, list[float]]:
    """Seconds for each question, by engine. The peer is given the default engine's answers."""
    peer, askers = Peer(), {engine: Asker.load(engine) for engine in engines}
    warm_up = Passage("The museum opened in 1905.")
    peer.question(warm_up.text, [], "1905")
    seconds: dict[str, list[float]] = defaultdict(list)
    for engine, asker in askers.items():
        asker.next_question(warm_up, [], plan)
        for passage in passages:
            asked: list[Question] = []
            started = perf_counter()
            for question in asker.dialogue(passage, plan):
                seconds[engine].append(perf_counter() - started)
                asked.append(question)
                started = perf_counter()
            if engine == DEFAULT_ENGINE:
                history = [question.as_exchange(passage) for question in asked]
                for turn, (_, answer) in enumerate(history):
                    started = perf_counter()
                    peer.question(passage.text, history[:turn], answer)
                    seconds[PEER].append(perf_counter() - started)
    return seconds
