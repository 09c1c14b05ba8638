"""CoQA's official layout."""

from typing import Any

from rasa_cqg.passages.passage import Passage
from training.corpora.dialogues import Dialogue, Turn
from training.corpora.records import field, name_of, naming_errors, span_in


def read_story(record: Any, number: int) -> list[Dialogue]:
    with naming_errors(f"dialogue {name_of(record, number)}"):
        return [_read_dialogue(record)]


def _read_dialogue(record: Any) -> Dialogue:
    story = field(record, "story", str)
    questions, answers = field(record, "questions", list), field(record, "answers", list)
    if len(questions) != len(answers):
        raise ValueError(f"it has {len(questions)} questions but {len(answers)} answers")
    turns = []
    for number, (question, answer) in enumerate(zip(questions, answers, strict=True), start=1):
        with naming_errors(f"turn {number}"):
            turns.append(_read_turn(story, question, answer))
    return Dialogue(
        field(record, "id", str), Passage(story), tuple(turns), str(record.get("source", ""))
    )


def _read_turn(story: str, question: Any, answer: Any) -> Turn:
    start, end = field(answer, "span_start", int), field(answer, "span_end", int)
    return Turn(
        turn_id=field(question, "turn_id", int),
        question=field(question, "input_text", str).strip(),
        answer=field(answer, "input_text", str).strip(),
        rationale=None if start == -1 else span_in(story, start, end),
        is_flagged="bad_turn" in question or "bad_turn" in answer,
    )
