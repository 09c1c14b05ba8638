from pathlib import Path

import pytest

from rasa_cqg.grading.grader import Grader
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.model_folders import ModelFolder


@pytest.mark.slow
def test_a_format_1_folder_with_no_adapter_still_grades():
    grader = Grader(ModelFolder.open(Path(__file__).with_name("untuned")))
    for question, answer, right, wrong in [
        ("How did he feel?", "angry", "furious", "happy"),
        ("Did she arrive?", "yes", "she did", "she didn't"),
    ]:
        assert grader.grade(question, [answer], right) is Verdict.CORRECT
        assert grader.grade(question, [answer], wrong) is Verdict.INCORRECT
