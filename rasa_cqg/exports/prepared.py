"""A `jsonl` quiz, read back after a teacher may have edited it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa_cqg.asking.questions import Answer, Question
from rasa_cqg.errors import TextError
from rasa_cqg.exports.relocating import Locator
from rasa_cqg.passages.characters import decode
from rasa_cqg.passages.files import read_file
from rasa_cqg.passages.json_lines import Located
from rasa_cqg.passages.limits import check_length
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.quiz_files import quiz_records, title_from
from rasa_cqg.passages.spans import Span

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class PreparedQuestion:
    text: str
    answer_text: str
    """As the teacher wrote it."""
    answer: Answer | None
    """None where `answer_text` is neither yes, no nor words of the evidence."""
    evidence: Span | None
    """None where no sentence of the passage has a word in common with question or answer."""

    def as_question(self) -> Question:
        nowhere = Span(0, 0)
        written = "" if isinstance(self.answer, str) else self.answer_text
        return Question(
            self.text, self.answer or nowhere, self.evidence or nowhere, written_answer=written
        )


@dataclass(frozen=True)
class PreparedQuiz:
    title: str
    passage: Passage
    questions: tuple[PreparedQuestion, ...]


def read_prepared(path: Path) -> list[PreparedQuiz]:
    """Raises a `TextError` that names the line and the field of the first mistake."""
    return parse_prepared(decode(read_file(path)), path.name)


def parse_prepared(content: str, name: str, *, needs_questions: bool = True) -> list[PreparedQuiz]:
    """`name` gives the title of a quiz that has no source."""
    quizzes = [_quiz(found, name, needs_questions) for found in quiz_records(content)]
    if not quizzes:
        raise TextError("The file holds no quiz.")
    return quizzes


class _Fields:
    """A JSON object that names its own mistakes."""

    def __init__(self, found: Located, within: str, allowed: tuple[str, ...]) -> None:
        self._within = within
        if not isinstance(found.value, dict):
            names = ", ".join(f'"{name}"' for name in allowed)
            raise TextError(f"Line {found.line}{within}: Expected {{…}} with {names}.")
        self._values: dict[str, Located] = found.value
        self._line = min((value.line for value in self._values.values()), default=found.line)
        for name in self._values:
            if name not in allowed:
                raise self.mistake(name, f"is not a field. Choose from: {', '.join(allowed)}")

    def mistake(self, name: str, problem: str) -> TextError:
        shown = _one_line(name)[:40]
        return TextError(f'Line {self.get(name).line}{self._within}: "{shown}" {problem}.')

    def get(self, name: str) -> Located:
        return self._values.get(name, Located(None, self._line))

    def required(self, name: str) -> Any:
        if (value := self.get(name).value) is None:
            raise self.mistake(name, "is missing")
        return value

    def text(self, name: str) -> str:
        if not isinstance(value := self.required(name), str):
            raise self.mistake(name, "must be text in double quotes")
        # Replaced one for one, so that offsets still hold.
        if not (text := _CONTROL.sub(" ", value)).strip():
            raise self.mistake(name, "is empty")
        return text

    def offset(self, name: str) -> int:
        if type(value := self.required(name)) not in {int, float} or value < 0 or value % 1 != 0:
            raise self.mistake(name, "must be a whole number, 0 or more")
        return int(value)


def _quiz(found: Located, name: str, needs_questions: bool) -> PreparedQuiz:
    fields = _Fields(found, "", ("source", "passage", "questions"))
    source = name if fields.get("source").value is None else fields.text("source")
    title = title_from(source) or title_from(name)
    passage = Passage(fields.text("passage"))
    check_length(passage.text)
    if not needs_questions and fields.get("questions").value is None:
        return PreparedQuiz(title, passage, ())
    if not isinstance(records := fields.required("questions"), list) or not records:
        raise fields.mistake("questions", "must be a list of one question or more")
    locator, line = Locator(passage), fields.get("questions").line
    questions = [
        _question(Located(record, line), f", question {number}", locator)
        for number, record in enumerate(records, start=1)
    ]
    return PreparedQuiz(title, passage, tuple(questions))


def _question(found: Located, within: str, locator: Locator) -> PreparedQuestion:
    fields = _Fields(found, within, ("question", "answer", "evidence"))
    text, written = _one_line(fields.text("question")), _written_answer(fields)
    given = None
    if fields.get("evidence").value is not None:
        offsets = _Fields(fields.get("evidence"), f'{within}, "evidence"', ("start", "end"))
        given = Span(offsets.offset("start"), offsets.offset("end"))
        if given.end < given.start:
            raise offsets.mistake("end", 'lies before "start"')
    if (verdict := written.lower().rstrip(".!")) in {"yes", "no"}:
        evidence = locator.evidence(text, [], given)
        return PreparedQuestion(text, written, "yes" if verdict == "yes" else "no", evidence)
    places = locator.occurrences(written)
    evidence = locator.evidence(f"{text} {written}", places, given)
    answer = next((place for place in places if evidence and evidence.overlaps(place)), None)
    return PreparedQuestion(text, written, answer, evidence)


def _written_answer(fields: _Fields) -> str:
    answer = fields.required("answer")
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return str(answer) if isinstance(answer, int | float) else _one_line(fields.text("answer"))


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())
