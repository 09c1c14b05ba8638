"""From the name of a text, or a message that holds one, to what a round is played on."""

import json
import re

from rasa_cqg.errors import TextError
from rasa_cqg.exports.prepared import PreparedQuiz, parse_prepared, read_prepared
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.library import Library
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.quiz_files import is_quiz_file
from rasa_cqg.tutoring.state import Text

_TITLE_WORDS = 6
_QUIZ_RECORD = re.compile(r'\s*\{\s*"(?:source|passage|questions)"\s*:')


def library_text(library: Library, name: str) -> Text:
    path, part = library.find(name)
    if not is_quiz_file(path):
        return Text(library.read(name), name)
    try:
        quizzes = read_prepared(path)
    except TextError as error:
        raise TextError(f"{path.name}: {error}") from None
    if part >= len(quizzes):
        raise TextError(f"{path.name} has just changed. Choose again.")
    return _prepared_text(quizzes[part], name)


def pasted_text(passage: Passage) -> Text:
    """Titled with its opening words."""
    opening = passage.text.split(maxsplit=_TITLE_WORDS)[:_TITLE_WORDS]
    return Text(passage, " ".join(opening)[:80] + "…")


def is_quiz_record(message: str) -> bool:
    return bool(_QUIZ_RECORD.match(message))


def message_text(message: str) -> Text:
    """A line of a `jsonl` quiz is taken as it is written. Any other text is cleaned."""
    if not is_quiz_record(message):
        return pasted_text(Passage(clean_text(message)))
    quiz, *others = parse_prepared(message, "", needs_questions=False)
    if others:
        raise TextError("It holds several quizzes. Paste one at a time.")
    # Not titled by its source, or it could pass for the teacher's own in the results.
    return _prepared_text(quiz, pasted_text(quiz.passage).title)


def as_message(quiz: PreparedQuiz) -> str:
    """What `message_text` reads back unchanged. Cleaning a clean text again could change it."""
    questions = [
        {
            "question": question.text,
            "answer": question.answer_text,
            "evidence": question.evidence and question.evidence._asdict(),
        }
        for question in quiz.questions
    ]
    record = {"passage": quiz.passage.text, "questions": questions or None}
    return json.dumps(record, ensure_ascii=False)


def _prepared_text(quiz: PreparedQuiz, title: str) -> Text:
    return Text(quiz.passage, title, tuple(question.as_question() for question in quiz.questions))
