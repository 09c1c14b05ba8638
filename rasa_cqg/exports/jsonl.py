"""One JSON object a text, for programs and for a teacher to edit. `prepared` reads it back."""

import json
from collections.abc import Sequence

from rasa_cqg.exports.quiz import Quiz


def write(quizzes: Sequence[Quiz]) -> bytes:
    # A stray byte in a file's name becomes a JSON escape.
    return "".join(f"{_line(quiz)}\n" for quiz in quizzes).encode(errors="backslashreplace")


def _line(quiz: Quiz) -> str:
    questions = [
        {
            "question": question.text,
            "answer": question.answer_text(quiz.passage),
            "evidence": question.evidence._asdict(),
        }
        for question in quiz.questions
    ]
    record = {"source": str(quiz.source), "passage": quiz.passage.text, "questions": questions}
    return json.dumps(record, ensure_ascii=False)
