"""`rasa-cqg quiz`: a dialogue for each file, without Rasa."""

import json
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.questions import Kind, Plan, Question
from rasa_cqg.errors import TextError
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.passage import Passage


def as_text(source: Path, passage: Passage, questions: Sequence[Question]) -> str:
    lines = [str(source), ""]
    for number, question in enumerate(questions, start=1):
        indent = " " * len(f"{number}. ")
        lines += [
            f"{number}. {question.text}",
            f"{indent}Answer: {question.answer_text(passage)}",
            f"{indent}Evidence: {question.evidence.of(passage.text)}",
            "",
        ]
    return "\n".join(lines)


def as_jsonl(source: Path, passage: Passage, questions: Sequence[Question]) -> str:
    rows = [
        {
            "question": question.text,
            "answer": question.answer_text(passage),
            "evidence": question.evidence._asdict(),
        }
        for question in questions
    ]
    return json.dumps({"source": str(source), "passage": passage.text, "questions": rows})


_FORMATS: dict[str, Callable[[Path, Passage, Sequence[Question]], str]] = {
    "text": as_text,
    "jsonl": as_jsonl,
}


def print_quizzes(files: Sequence[Path], *, plan: Plan, engine: str, output_format: str) -> bool:
    """Whether every file gave a quiz. One that does not is named, and the rest go on."""
    asker = cache(lambda: Asker.load(engine))  # A bad path should not wait for the model.
    all_worked = True
    for file in files:
        try:
            passage = read_passage(file)
            if not passage.text:
                raise TextError("The text is empty.")
            questions = list(asker().dialogue(passage, plan))
            if not questions:
                raise TextError(
                    "There is nothing to ask: it needs full sentences in English."
                    if plan.kind is Kind.ANY
                    else f'The text gave no "{plan.kind.value}" question.'
                )
        except TextError as error:
            print(f"{file}: {error}", file=sys.stderr)
            all_worked = False
            continue
        print(_FORMATS[output_format](file, passage, questions), flush=True)
        if len(questions) < plan.length:
            print(
                f"{file}: The text gave {len(questions)} of {plan.length} questions.",
                file=sys.stderr,
            )
    return all_worked
