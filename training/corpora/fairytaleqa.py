"""FairytaleQA (Xu et al.), a story a line: its `sections` and its `questions`, as in its CSVs."""

from typing import Any

from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Turn
from training.corpora.records import field, naming_errors

SOURCE = "fairytaleqa"


def read_story(record: Any, number: int) -> list[Dialogue]:
    """A question's rationale is its section. One about several sections has none."""
    with naming_errors(f"story {record.get('story_name', number)}"):
        text, sections = "", {}
        for section in field(record, "sections", list):
            start, text = len(text), text + clean_text(field(section, "text", str)) + "\n\n"
            sections[field(section, "section", str)] = Span(start, len(text)).stripped(text)
        turns = []
        for turn_id, asked in enumerate(field(record, "questions", list), start=1):
            with naming_errors(f"turn {turn_id}"):
                question, answer = field(asked, "question", str), field(asked, "answer1", str)
                section = sections.get(field(asked, "cor_section", str))
                turns.append(Turn(turn_id, question.strip(), answer.strip(), section))
        name = field(record, "story_name", str)
        return [Dialogue(name, Passage(text.rstrip()), tuple(turns), SOURCE)]
