import json
import random

import pytest

from rasa_cqg.asking.questions import Style
from rasa_cqg.asking.word_vectors import BASE_MODEL, BASE_REVISION
from rasa_cqg.passages.passage import Passage
from training.corpora.dialogues import Dialogue, Turn
from training.corpora.files import read_corpus
from training.t5.lessons import Asking, Verdict, lessons
from training.t5.settings import T5Settings
from training.t5.task import T5Task

PASSAGE = Passage("Nora is a sailor. Nora mended the torn sail with blue thread.")


def learnt(dialogue, **settings):
    return list(lessons(dialogue, random.Random(0), T5Settings(base_model="", **settings)))


def second_turn(question, answer):
    turns = (
        Turn(1, "Who is the sailor?", "Nora", None),
        Turn(2, question, answer, PASSAGE.sentences[1]),
    )
    return Dialogue("sail", PASSAGE, turns)


@pytest.mark.parametrize(
    ("question", "clear_style"),
    [
        ("what did nora mend the sail with", Style.FULL),
        ("What did she mend the sail with?", Style.FOLLOW_UP),
        ("With what?", None),
        ("What else did Nora mend the sail with?", None),
        ("What did Captain Flint mend the torn sail with?", None),
    ],
)
def test_only_whole_and_grounded_questions_teach_a_clear_style(question, clear_style):
    styles = {lesson.cue.style for lesson in learnt(second_turn(question, "blue thread"))}
    assert styles == {Style.COQA, clear_style} - {None}


def test_a_yes_no_turn_teaches_both_asking_and_answering():
    found = learnt(second_turn("Did Nora mend the sail with wire?", "No."))
    assert {lesson.cue.answer for lesson in found if isinstance(lesson, Asking)} == {"no"}
    assert next(lesson.verdict for lesson in found if isinstance(lesson, Verdict)) == "no"


@pytest.mark.parametrize(
    ("share", "kept"), [("verdict_share", Asking), ("clear_style_share", Verdict)]
)
def test_verdicts_and_clear_questions_each_have_their_own_share(share, kept):
    found = learnt(second_turn("Did Nora mend the sail with wire?", "No."), **{share: 0})
    assert {type(lesson) for lesson in found} == {kept}


def test_each_draw_teaches_a_turn_again_with_other_marks_hidden():
    settings = T5Settings(
        base_model=BASE_MODEL, base_revision=BASE_REVISION, clear_style_share=0, draws=30
    )
    examples = list(T5Task(settings).examples([second_turn("With what?", "blue thread")]))
    assert len(examples) == 30
    assert len({tuple(example["source"]) for example in examples}) == 4


def test_teachers_questions_teach_the_full_style_unless_rejected(tmp_path):
    good, bad = "What did Nora mend the sail with?", "What did the torn sail mend?"
    verdicts = [{"question": good, "label": 1}, {"question": bad, "label": 0}]
    rows = [
        {"answer_span": "blue thread", "context": PASSAGE.text, "questions": verdicts},
        {
            "story_name": "sail",
            "sections": [{"section": "1", "text": PASSAGE.text}],
            "questions": [{"question": good, "answer1": "blue thread", "cor_section": "1"}],
        },
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = {
        (dialogue.source, lesson.question, lesson.cue.style, lesson.cue.answer.of(PASSAGE.text))
        for dialogue in read_corpus(str(tmp_path / "rows.jsonl"))
        for lesson in learnt(dialogue)
    }
    assert found == {(s, good, Style.FULL, "blue thread") for s in ("quiz-design", "fairytaleqa")}
