"""The stored format: a conversation's state as `SlotSet` events.

`cqg_passage` is set once for each text, and `cqg_turn` once a turn. The state is the replay of
all those events, so no value grows with the conversation. docs/plugin.md lists the fields.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rasa_cqg.asking.questions import Kind, Question
from rasa_cqg.errors import CqgError
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.state import Attempt, Outcome, Record, Revision, Start, State, Text

FORMAT_VERSION = 1
PASSAGE_SLOT = "cqg_passage"
TURN_SLOT = "cqg_turn"

SlotValue = tuple[str, Any]

# A text's sentences are then found once, not at every turn.
_passage = lru_cache(maxsize=64)(Passage)


class StoredFormatError(CqgError):
    """The conversation was stored by a later release."""


def slots_for(record: Record) -> list[SlotValue]:
    attempt, revision = record.attempt, record.revision
    prepared = [_stored_question(each) for each in record.text.prepared] if record.text else []
    turn = {
        "v": FORMAT_VERSION,
        "kind": record.kind and record.kind.value,
        "length": record.length,
        "title": record.text and record.text.title,
        "prepared": prepared or None,
        "start": record.start and record.start._asdict(),
        "resized": record.resized,
        "attempt": attempt and {"reply": attempt.reply, "verdict": attempt.verdict.value},
        "hints": record.hints,
        "outcome": record.outcome and record.outcome.value,
        "revision": revision and {"item": revision.item, "outcome": revision.outcome.value},
        "stopped": record.stopped or None,
        "question": record.question and _stored_question(record.question),
        "review": record.review,
        "offered": None if record.offered is None else list(record.offered),
    }
    passage: list[SlotValue] = [(PASSAGE_SLOT, record.text.passage.text)] if record.text else []
    return [*passage, (TURN_SLOT, {key: value for key, value in turn.items() if value is not None})]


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
    attempt, revision = turn.get("attempt"), turn.get("revision")
    prepared = tuple(map(_question, turn.get("prepared", ())))
    return Record(
        kind=Kind(turn["kind"]) if "kind" in turn else None,
        length=turn.get("length"),
        text=Text(_passage(text), turn["title"], prepared) if "title" in turn else None,
        start=Start(**turn["start"]) if "start" in turn else None,
        resized=turn.get("resized"),
        attempt=Attempt(attempt["reply"], Verdict(attempt["verdict"])) if attempt else None,
        hints=turn.get("hints"),
        outcome=Outcome(turn["outcome"]) if "outcome" in turn else None,
        revision=Revision(revision["item"], Outcome(revision["outcome"])) if revision else None,
        stopped=turn.get("stopped", False),
        question=_question(turn["question"]) if "question" in turn else None,
        review=turn.get("review"),
        offered=tuple(turn["offered"]) if "offered" in turn else None,
    )


def _stored_question(question: Question) -> dict[str, Any]:
    answer = question.answer
    stored = {
        "text": question.text,
        "answer": list(answer) if isinstance(answer, Span) else answer,
        "evidence": list(question.evidence),
    }
    optional = {"full_text": question.full_text, "written_answer": question.written_answer}
    return stored | {name: value for name, value in optional.items() if value}


def _question(stored: dict[str, Any]) -> Question:
    answer = stored["answer"]
    return Question(
        stored["text"],
        Span(*answer) if isinstance(answer, list) else answer,
        Span(*stored["evidence"]),
        stored.get("full_text", ""),
        stored.get("written_answer", ""),
    )
