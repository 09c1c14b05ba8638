"""QuAC's official layout."""

from typing import Any

from rasa_cqg.passages.passage import Passage
from training.corpora.dialogues import Dialogue, Turn
from training.corpora.records import field, name_of, naming_errors, span_in

# A record with any of these is read as QuAC, so that its faults are named in QuAC's terms.
ARTICLE_KEYS = ("paragraphs", "section_title")

# QuAC ends each text with this word, so that a question without an answer has a span too.
_NO_ANSWER = "CANNOTANSWER"


def read_article(record: Any, number: int) -> list[Dialogue]:
    with naming_errors(f"article {number}"):
        paragraphs = field(record, "paragraphs", list)
    dialogues = []
    for paragraph in paragraphs:
        with naming_errors(f"dialogue {name_of(paragraph, f'in article {number}')}"):
            dialogues.append(_read_dialogue(paragraph))
    return dialogues


def _read_dialogue(record: Any) -> Dialogue:
    text = field(record, "context", str).rstrip().removesuffix(_NO_ANSWER)
    turns = []
    for number, question in enumerate(field(record, "qas", list), start=1):
        with naming_errors(f"turn {number}"):
            turns.append(_read_turn(text, number, question))
    return Dialogue(field(record, "id", str), Passage(text.rstrip()), tuple(turns), "quac")


def _read_turn(text: str, number: int, record: Any) -> Turn:
    question = field(record, "question", str).strip()
    # Of several answers, this is the one that the asker saw before the next question.
    given = field(record, "orig_answer", dict)
    answer = field(given, "text", str)
    if answer.strip() == _NO_ANSWER:
        return Turn(number, question, "unknown", None)  # As CoQA writes it.
    start = field(given, "answer_start", int)
    rationale = span_in(text, start, start + len(answer))
    if not text.startswith(answer, start):
        raise ValueError(f'the answer is not in the text at "answer_start" {start}')
    return Turn(number, question, answer.strip(), rationale)
