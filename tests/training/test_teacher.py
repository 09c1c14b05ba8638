"""The shipped t5 as a teacher."""

import json

import pytest

from rasa_cqg.asking.questions import Style
from rasa_cqg.model_folders import ModelFolder
from tests.training.test_runs import story
from training.corpora.files import read_corpus
from training.t5.teacher import taught_lessons


@pytest.mark.slow
def test_a_teacher_words_in_full_what_people_asked_with_a_pronoun(tmp_path):
    (tmp_path / "corpus.json").write_text(json.dumps({"data": [story("Ann")]}))

    lessons = list(
        taught_lessons(ModelFolder.find("t5").path, read_corpus(tmp_path / "corpus.json"))
    )

    questions = {cue.answer.of(cue.passage.text): question for cue, question, _ in lessons}
    assert questions["on Sundays"].startswith("When")
    assert "kite" in questions["on Sundays"]
    assert {lesson.cue.style for lesson in lessons} == {Style.FULL}
