"""What `t5` learns from a corpus: CoQA's own style, two clear styles, and yes/no verdicts."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Style
from rasa_cqg.passages.words import words
from training.clear_styles import clear_style, has_a_clear_answer, is_grounded
from training.corpora import fairytaleqa, quiz_design, written
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, span_targets
from training.question_text import tidied, with_names_capitalised
from training.t5.settings import T5Settings

# (rationale marked, answer marked): share of examples. One model then serves with or without them.
_MARKS = {(True, True): 0.65, (False, True): 0.1, (True, False): 0.1, (False, False): 0.15}
# How often a clear question is learnt in one pass, by its source. Teachers' are few and good.
_REPEATS = {fairytaleqa.SOURCE: 5, quiz_design.SOURCE: 8}
_REPEATS_OF_OTHERS = 3
_UNKNOWN_VERDICT_SHARE = 0.25


class Asking(NamedTuple):
    cue: Cue
    question: str
    target: Target | None = None
    """Has the answer to choose, where the cue gives none."""


class Verdict(NamedTuple):
    cue: Cue
    question: str
    verdict: str


def lessons(
    dialogue: Dialogue, chance: random.Random, settings: T5Settings
) -> Iterator[Asking | Verdict]:
    if dialogue.source == written.SOURCE:
        yield from _written_lessons(dialogue)
        return
    for lesson in _corpus_lessons(with_names_capitalised(dialogue), chance, settings):
        if chance.random() < _kept_share(lesson, settings):
            yield lesson


def _kept_share(lesson: Asking | Verdict, settings: T5Settings) -> float:
    if isinstance(lesson, Verdict):
        return settings.verdict_share
    is_clear = lesson.cue.style is not Style.COQA
    return settings.clear_style_share if is_clear else settings.coqa_style_share


def _written_lessons(dialogue: Dialogue) -> Iterator[Asking | Verdict]:
    """These were written to be learnt, so they need no filter."""
    passage = dialogue.passage
    for index, turn in enumerate(dialogue.turns):
        if (place := turn.rationale) and not turn.is_flagged:
            focus, verdict = passage.sentences_around(place), turn.verdict
            history = form.needed_turns(dialogue.history(index), focus.of(passage.text))
            cue = Cue(
                passage=passage,
                history=history,
                focus=focus,
                answer=verdict or place,
                style=Style.FULL,
            )
            yield Asking(cue, turn.question)
            if verdict:
                yield Verdict(replace(cue, history=[], answer=None), turn.question, verdict)


def _corpus_lessons(
    dialogue: Dialogue, chance: random.Random, settings: T5Settings
) -> Iterator[Asking | Verdict]:
    repeats = _REPEATS.get(dialogue.source, _REPEATS_OF_OTHERS)
    for target in span_targets([dialogue]):
        if target.turn.is_flagged or target.answer_f1 < settings.min_answer_f1:
            continue
        question = tidied(target.turn.question)
        if dialogue.source not in _REPEATS:
            [(with_rationale, with_answer)] = chance.choices(list(_MARKS), list(_MARKS.values()))
            cue = target.cue(with_rationale=with_rationale, with_answer=with_answer)
            yield Asking(cue, question, target)
        if has_a_clear_answer(target, question):
            focus = dialogue.passage.sentences_around(target.answer)
            cue = replace(target.cue(with_rationale=False, with_answer=True), focus=focus)
            for _ in range(repeats):
                shown = (
                    cue if form.leans_on_a_pronoun(question) else _with_some_history(cue, chance)
                )
                if style := clear_style(shown, question):
                    yield Asking(replace(shown, style=style), question)
    yield from _yes_no_lessons(dialogue, chance)


def _with_some_history(cue: Cue, chance: random.Random) -> Cue:
    """A full question must come out the same with any amount of history, or none."""
    turns = min(len(cue.history), chance.choice([0, 1, 1, HISTORY_TURNS]))
    return replace(cue, history=cue.history[len(cue.history) - turns :])


def _yes_no_lessons(dialogue: Dialogue, chance: random.Random) -> Iterator[Asking | Verdict]:
    passage = dialogue.passage
    for index, turn in enumerate(dialogue.turns):
        question, answer = tidied(turn.question), turn.verdict
        if turn.is_flagged or not turn.rationale or not answer:
            continue
        focus = passage.sentences_around(turn.rationale)
        cue = Cue(
            passage=passage,
            history=dialogue.history(index)[-1:] * chance.choice([0, 1]),
            focus=focus,
            answer=answer,
            style=Style.FULL,
        )
        is_whole = form.is_yes_no(question) and len(words(question)) >= 4
        if not is_whole or form.points_elsewhere(question) or focus not in passage.sentences:
            continue
        if not is_grounded(cue, question, in_focus=1):
            continue
        if not form.leans_on_a_pronoun(question) and is_grounded(cue, question, in_focus=2):
            yield from [Asking(cue, question)] * (3 if answer == "yes" else 4)
        reading = replace(cue, history=[], answer=None)
        yield Verdict(reading, question, answer)
        if chance.random() < _UNKNOWN_VERDICT_SHARE:
            earlier = [sentence for sentence in passage.sentences if sentence.end <= focus.start]
            if earlier:
                yield Verdict(replace(reading, focus=chance.choice(earlier)), question, "unknown")
