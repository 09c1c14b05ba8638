"""One question from each engine, checked and unchecked, beside an unchecked one from the peer."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from uuid import uuid4

from benchmarks.peer import Peer
from benchmarks.sample_texts import book
from benchmarks.timing import Timings, timed
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE, load_engine
from rasa_cqg.asking.questions import Cue, Plan, Question
from rasa_cqg.passages.passage import Passage

PEER, SHORT = "The peer, unchecked", "On the text alone"
_WARM_UP = Passage("The museum opened in 1905.")


def time_questions(passages: Sequence[Passage], engines: Sequence[str], plan: Plan) -> Timings:
    """Seconds for each question. The unchecked ones are for the default engine's answers."""
    seconds: Timings = defaultdict(list)
    cues = []
    for name in engines:
        asker = Asker.load(name)
        asker.next_question(_WARM_UP, [], plan)
        for passage in passages:
            asked: list[Question] = []
            while len(asked) < plan.length:
                taken, question = timed(asker.next_question, _as_unseen(passage), asked, plan)
                seconds[f"`{name}`, checked"].append(taken)
                if not question:
                    break
                if name == DEFAULT_ENGINE:
                    cues.append(_cue(passage, asked, question))
                asked.append(question)

    for name in engines:
        engine = load_engine(name)
        engine.draft([Cue(passage=_WARM_UP, history=[], focus=_WARM_UP.sentences[0])])
        seconds[f"`{name}`, unchecked"] = [timed(engine.draft, [cue])[0] for cue in cues]

    peer = Peer()
    peer.question(_WARM_UP.text, [], "1905")
    for cue in cues:
        text, span = cue.passage.text, cue.answer_span
        answer = span.of(text) if span else str(cue.answer)
        seconds[PEER].append(timed(peer.question, text, cue.history, answer)[0])
    return seconds


def time_first_questions(texts: Sequence[str]) -> Timings:
    """Each book opens with one of the texts. Finding its sentences counts."""
    books = [book([*texts[first:], *texts[:first]], 100_000) for first in range(len(texts))]
    seconds = Timings()
    for name, sample in ((SHORT, texts), ("On 100,000 words", books)):
        asker = Asker.load()  # It has read none of these sentences.
        asker.next_question(_WARM_UP, [], Plan())
        # A last word makes it another text than those whose sentences are already known.
        passages = [Passage(f"{text}\nEnd") for text in sample]
        seconds[name] = [timed(asker.next_question, each, [], Plan())[0] for each in passages]
    return seconds


def _as_unseen(passage: Passage) -> Passage:
    """The models remember their work on a text by its digest."""
    unseen = copy(passage)
    vars(unseen)["digest"] = uuid4().hex
    return unseen


def _cue(passage: Passage, asked: Sequence[Question], question: Question) -> Cue:
    history = [earlier.as_exchange(passage) for earlier in asked]
    return Cue(passage=passage, history=history, focus=question.evidence, answer=question.answer)
