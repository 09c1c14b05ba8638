"""Quiz Design (Laban et al.), an answer a line, with teachers' verdicts on questions for it."""

from typing import Any

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Rating, Turn
from training.corpora.records import field, naming_errors

SOURCE = "quiz-design"


def read_group(record: Any, number: int) -> list[Dialogue]:
    """The questions are rivals, so each is a dialogue of one turn. Rejected ones are flagged."""
    with naming_errors(f"group {number}"):
        text, answer = field(record, "context", str), field(record, "answer_span", str).strip()
        start, passage = text.find(answer), Passage(text)
        rationale = Span(start, start + len(answer)) if answer and start >= 0 else None
        turns = []
        for asked in field(record, "questions", list):
            question, is_rejected = field(asked, "question", str), not field(asked, "label", int)
            rating = Rating.INVALID if is_rejected else Rating.GOOD
            turns.append(Turn(1, question, answer, rationale, is_rejected, rating=rating))
    return [Dialogue(f"{number}-{n}", passage, (turn,), SOURCE) for n, turn in enumerate(turns)]
