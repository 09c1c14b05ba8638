"""An engine as the bot serves it: given only the sentence, it chooses, words and checks."""

from collections.abc import Callable, Sequence
from functools import partial

from tqdm import tqdm

from rasa_cqg.asking.asker import Asker, Focus
from rasa_cqg.asking.checkers import Checkers
from rasa_cqg.asking.engines import Engine
from rasa_cqg.asking.pattern_predictor import PatternPredictor
from rasa_cqg.asking.questions import Kind, Plan, Question
from rasa_cqg.model_folders import ModelFolder
from training.answer_free.targets import with_chunks
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, best_span
from training.stored_tags import StoredTagger

_KINDS = {kind.value: kind for kind in Kind}


def served_questions(
    engine: Engine, targets: Sequence[Target], *, with_pattern: bool
) -> list[Question | None]:
    """None where no question on the target's sentences passes the checks."""
    asker_on = partial(Asker, engine, Checkers.load())
    kinds = _predicted_kinds(targets) if with_pattern else [Kind.ANY] * len(targets)
    return [
        _served(asker_on, target, kind)
        for target, kind in zip(tqdm(targets, unit=" questions"), kinds, strict=True)
    ]


def _served(asker_on: Callable[[Focus], Asker], target: Target, kind: Kind) -> Question | None:
    passage = target.dialogue.passage
    foci = [sentence for sentence in passage.sentences if sentence.overlaps(target.rationale)]
    asker, asked = asker_on(lambda *_: foci), _as_asked(target.dialogue, target.index)
    # A pattern that gives no question is dropped, so that it can only lose by asking a worse one.
    plans = (Plan(len(asked) + 1, tried) for tried in dict.fromkeys([kind, Kind.ANY]))
    return next(filter(None, (asker.next_question(passage, asked, plan) for plan in plans)), None)


def _as_asked(dialogue: Dialogue, turns: int) -> list[Question]:
    """The first turns of a person's dialogue, as if the bot had asked them."""
    passage, asked = dialogue.passage, []
    for turn in dialogue.turns[:turns]:
        if turn.rationale:
            span = best_span(passage.text, turn.rationale, turn.answer)[0]
            answer = turn.verdict or span
            asked.append(Question(turn.question, answer, passage.sentences_around(turn.rationale)))
    return asked


def _predicted_kinds(targets: Sequence[Target]) -> list[Kind]:
    """A pattern that is no question word, such as "did", leaves the choice to the asker."""
    predictor = PatternPredictor(ModelFolder.find("pattern"), StoredTagger())
    return [
        _KINDS.get(predictor.likeliest(t.dialogue.passage, t.gold_chunk, t.history), Kind.ANY)
        for t in with_chunks(targets, predictor.settings.chunks)
    ]
