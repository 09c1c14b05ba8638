import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.asking.questions import Question
from rasa_cqg.errors import TextError
from rasa_cqg.exports import jsonl
from rasa_cqg.exports.prepared import read_prepared
from rasa_cqg.exports.quiz import Quiz
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

SENTENCES = ["Zoë opened the café in 1998.", "Noël left Leeds in 1998.", "Drones have no sting."]
PASSAGE = Passage(" ".join(SENTENCES))
QUESTIONS = [
    Question("When did Zoë open the café?", Span(23, 27), PASSAGE.sentences[0]),
    Question("When did Noël leave?", Span(48, 52), PASSAGE.sentences[1]),
    Question("Do drones sting?", "no", PASSAGE.sentences[2]),
]
LINE = jsonl.write([Quiz(Path("texts/the-cafe.txt"), PASSAGE, QUESTIONS)]).decode()
PRETTY = json.dumps(json.loads(LINE), indent=2, ensure_ascii=False)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("prepared") / "week-1.jsonl"

    def saved_and_read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_prepared(path)

    return saved_and_read


@pytest.mark.parametrize(
    "content",
    [
        LINE * 2,
        (LINE * 2).encode("utf-8-sig"),
        (LINE * 2).encode("cp1252"),
        (LINE * 2).encode("utf-16"),
        f"{LINE}\n{LINE}\n".replace("\n", "\r\n"),
        PRETTY * 2,
        f"[{PRETTY},{PRETTY}]",
    ],
    ids=["plain", "bom", "windows-1252", "utf-16", "crlf", "pretty", "array"],
)
def test_an_export_comes_back_however_it_was_saved(read, content):
    first, second = read(content)
    assert first == second
    assert (first.title, first.passage) == ("the cafe", PASSAGE)
    assert [Question(q.text, q.answer, q.evidence) for q in first.questions] == QUESTIONS


@given(
    st.permutations([*SENTENCES, "It rained.", "The whole town came to look in 1998."]),
    st.permutations(range(3)),
)
def test_evidence_is_found_again_after_the_passage_is_edited(read, sentences, order):
    record = json.loads(LINE)
    record["passage"] = " ".join(sentences)
    record["questions"] = [record["questions"][index] for index in order]
    [quiz] = read(json.dumps(record))
    assert [q.evidence.of(quiz.passage.text) for q in quiz.questions] == [
        SENTENCES[index] for index in order
    ]


@pytest.mark.parametrize(
    ("edit", "written", "found", "sentence"),
    [
        ({"question": "Which year?"}, "1998", "1998", 1),
        ({"answer": "in the late nineties"}, "in the late nineties", None, 1),
        ({"answer": "199"}, "199", None, 1),
        ({"answer": 1998}, "1998", "1998", 1),
        ({"question": "Who opened the café?", "answer": "zoë"}, "zoë", "Zoë", 0),
        ({"question": "Which city?", "answer": "Leeds", "evidence": None}, "Leeds", "Leeds", 1),
        ({"question": "Did Noël leave?", "answer": "Yes."}, "Yes.", "yes", 1),
        ({"evidence": {"start": 900, "end": 950}}, "1998", "1998", 1),
        ({"question": "Capital of Peru?", "answer": "Lima", "evidence": None}, "Lima", None, None),
    ],
)
def test_an_edited_question_is_kept_as_written(read, edit, written, found, sentence):
    record = json.loads(LINE)
    record["questions"][1] |= edit
    question = read(json.dumps(record))[0].questions[1]
    answer = question.answer
    assert question.text == record["questions"][1]["question"]
    assert question.answer_text == written
    assert (answer.of(PASSAGE.text) if isinstance(answer, Span) else answer) == found
    assert question.evidence == (None if sentence is None else PASSAGE.sentences[sentence])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "The file holds no quiz."),
        (LINE + LINE.replace('"no"', '" "'), 'Line 2, question 3: "answer" is empty.'),
        (LINE.replace('"answer": "no", ', ""), 'Line 1, question 3: "answer" is missing.'),
        (PRETTY.replace('"answer": "no"', '"anser": "no"'), 'Line 23, question 3: "anser" is not'),
        (PRETTY.replace('"no"', '["no"]'), 'Line 23, question 3: "answer" must be text'),
        (PRETTY.replace(": 29", ': "29"'), 'Line 17, question 2, "evidence": "start" must be a'),
        (LINE.replace(": 29", ": 99"), 'Line 1, question 2, "evidence": "end" lies before'),
        (PRETTY.replace('"no",', '"no"'), 'Line 24, column 7, after "answer": This is not valid'),
        (LINE + LINE[:-2] + "\n" + LINE, "Line 2: The quiz that starts here lacks a closing"),
        ('{"passage": "A text.", "questions": []}', 'Line 1: "questions" must be a list'),
        ('{"passage": "A text.", "questions": ["Why?"]}', "Line 1, question 1: Expected {…}"),
        (LINE + "42", "Line 2: Expected {…}"),
        ("[" * 5000, "Line 1: This is not valid JSON."),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_by_line_and_field(read, content, message):
    with pytest.raises(TextError) as raised:
        read(content)
    assert str(raised.value).startswith(message)


@given(st.integers(0, len(LINE) - 1), st.sampled_from(["", *'"{}[],:0-\\\n']))
def test_any_slip_of_the_keyboard_is_read_or_named(read, place, typed):
    try:
        outcome = f"Read {len(read(LINE[:place] + typed + LINE[place + 1 :]))}"
    except TextError as error:
        outcome = str(error)
    assert outcome.startswith(("Read 1", "Line 1", "Line 2"))


def test_an_empty_file_is_named_as_such(tmp_path):
    (tmp_path / "quiz.jsonl").touch()
    with pytest.raises(TextError, match="holds no quiz"):
        read_prepared(tmp_path / "quiz.jsonl")
