"""The stored format: a conversation's state as `SlotSet` events.

`cqg_passage` is set once for each text, and `cqg_turn` once a turn. The state is the replay of
all those events, so no value grows with the conversation. docs/plugin.md lists the fields.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rasa_cqg.asking.questions import Kind, Question
from rasa_cqg.errors import CqgError
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.state import Outcome, Record, Start, State

FORMAT_VERSION = 1
PASSAGE_SLOT = "cqg_passage"
TURN_SLOT = "cqg_turn"

SlotValue = tuple[str, Any]

# A text's sentences are then found once, not at every turn.
_passage = lru_cache(maxsize=64)(Passage)


class StoredFormatError(CqgError):
    """The conversation was stored by a later release."""


def slots_for(record: Record) -> list[SlotValue]:
    turn: dict[str, Any] = {"v": FORMAT_VERSION}
    if record.kind:
        turn["kind"] = record.kind.value
    if start := record.start:
        turn["start"] = {"title": start.title, "length": start.length}
    if record.outcome:
        turn["outcome"] = record.outcome.value
    if record.stopped:
        turn["stopped"] = True
    if question := record.question:
        answer = question.answer
        turn["question"] = {
            "text": question.text,
            "answer": list(answer) if isinstance(answer, Span) else answer,
            "evidence": list(question.evidence),
        }
    if record.offered is not None:
        turn["offered"] = list(record.offered)
    passage: list[SlotValue] = [(PASSAGE_SLOT, start.passage.text)] if start else []
    return [*passage, (TURN_SLOT, turn)]


def state_from(slots: Iterable[SlotValue]) -> State:
    state, text = State(), ""
    for name, value in slots:
        if name == PASSAGE_SLOT:
            text = value or ""
        elif name == TURN_SLOT and value:
            state = state.after(_record(value, text))
    return state


def _record(turn: dict[str, Any], text: str) -> Record:
    if turn["v"] > FORMAT_VERSION:
        raise StoredFormatError("A conversation in the store needs a newer release of rasa-cqg.")
    start, question = turn.get("start"), turn.get("question")
    return Record(
        kind=Kind(turn["kind"]) if "kind" in turn else None,
        start=Start(_passage(text), start["title"], start["length"]) if start else None,
        outcome=Outcome(turn["outcome"]) if "outcome" in turn else None,
        stopped=turn.get("stopped", False),
        question=_question(question) if question else None,
        offered=tuple(turn["offered"]) if "offered" in turn else None,
    )


def _question(stored: dict[str, Any]) -> Question:
    answer = stored["answer"]
    return Question(
        stored["text"],
        Span(*answer) if isinstance(answer, list) else answer,
        Span(*stored["evidence"]),
    )
