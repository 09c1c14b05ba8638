"""Model-written and model-rated questions, a text a line. Most name their text only by hash."""

from dataclasses import replace
from typing import Any

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Rating, Turn
from training.corpora.records import field, naming_errors, span_in

SOURCE = "model-labelled"


def read_dialogue(record: Any, number: int) -> list[Dialogue]:
    turns = []
    with naming_errors(f"dialogue {number}"):
        for turn_id, turn in enumerate(field(record, "turns", list), start=1):
            with naming_errors(f"turn {turn_id}"):
                turns.append(_read_turn(turn, turn_id))
        digest, text = field(record, "text_sha256", str), field({"text": ""} | record, "text", str)
        if text and Passage(text).digest != digest:
            raise ValueError('"text_sha256" is not that of its text')
    return [Dialogue(digest, Passage(text), tuple(turns), SOURCE)]


def _read_turn(record: Any, turn_id: int) -> Turn:
    """Only a yes or no is spelt out. Any other answer is its rationale."""
    question = field(record, "question", str)
    record = {"verdict": "", "follow_up": "", "is_clear": True} | record
    if record["verdict"] not in ("", "yes", "no"):
        raise ValueError('"verdict" should be yes or no')
    rating = Rating(field(record, "rating", int)) if "rating" in record else None
    return Turn(
        turn_id,
        question,
        record["verdict"],
        Span(field(record, "start", int), field(record, "end", int)),
        is_flagged=rating is Rating.INVALID,
        follow_up=field(record, "follow_up", str),
        is_clear=field(record, "is_clear", bool),
        rating=rating,
    )


def with_their_texts(dialogues: list[Dialogue]) -> list[Dialogue]:
    """A written dialogue takes its text from another that has it, or else is left out."""
    passages = {dialogue.passage.digest: dialogue.passage for dialogue in dialogues}
    return [
        _on_text(dialogue, passages[dialogue.id]) if dialogue.source == SOURCE else dialogue
        for dialogue in dialogues
        if dialogue.source != SOURCE or dialogue.id in passages
    ]


def _on_text(dialogue: Dialogue, passage: Passage) -> Dialogue:
    turns = []
    for turn in dialogue.turns:
        with naming_errors(f"the dialogue on {dialogue.id}: turn {turn.turn_id}"):
            if place := turn.rationale and span_in(passage.text, *turn.rationale):
                turns.append(replace(turn, answer=turn.answer or place.of(passage.text)))
    return replace(dialogue, passage=passage, turns=tuple(turns))
