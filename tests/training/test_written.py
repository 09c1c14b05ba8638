import json
import random
from pathlib import Path

import pytest

from rasa_cqg.asking.ccnet_inputs import STYLES
from rasa_cqg.asking.questions import Style
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.wording_settings import CcnetSettings
from rasa_cqg.passages.passage import Passage
from training.ccnet.task import CcnetTask
from training.corpora.dialogues import Rating
from training.corpora.files import read_corpus
from training.critic.task import CriticTask
from training.entailment import AdapterSettings
from training.errors import TrainingError
from training.pronouns.task import PronounsTask
from training.t5.lessons import Asking, Verdict, lessons
from training.t5.settings import T5Settings

SHIPPED = Path(__file__).parents[2] / "training/data"
TEXT = "Nora is a sailor. Nora mended the sail with thread. She did not use wire."
TURNS = [
    {"question": "What is Nora's job?", "start": 10, "end": 16},
    {
        "question": "What did Nora mend the sail with?",
        "start": 44,
        "end": 50,
        "follow_up": "What did she mend the sail with?",
    },
    {"question": "Did Nora use wire?", "start": 52, "end": 73, "verdict": "no"},
]
RECORD = {"text_sha256": Passage(TEXT).digest, "turns": TURNS}


def read(folder, *records):
    files = [folder / f"{number}.jsonl" for number in range(len(records))]
    for file, record in zip(files, records, strict=True):
        file.write_text(json.dumps(record))
    return read_corpus(*map(str, files))


def test_a_dialogue_takes_its_text_from_another_file_or_is_left_out(tmp_path):
    story = {"id": "sail", "story": TEXT, "questions": [], "answers": []}
    dialogue, _ = read(tmp_path, RECORD, story)
    assert [turn.answer for turn in dialogue.turns] == ["sailor", "thread", "no"]
    assert [each.id for each in read(tmp_path, RECORD, story | {"story": "Other."})] == ["sail"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": "Other."}, 'dialogue 1: "text_sha256" is not that of its text'),
        ({"turns": [TURNS[0], {"question": "Who?"}]}, 'dialogue 1: turn 2: "start" is missing'),
        ({"turns": [TURNS[0] | {"rating": 7}]}, "turn 1: 7 is not a valid Rating"),
        ({"turns": [TURNS[0] | {"verdict": "maybe"}]}, 'turn 1: "verdict" should be yes or no'),
        ({"turns": [TURNS[0] | {"end": 99}]}, "turn 1: the span 10-99 is outside"),
    ],
)
def test_a_bad_record_is_named(tmp_path, change, message):
    with pytest.raises(TrainingError, match=message):
        read(tmp_path, RECORD | {"text": TEXT} | change)


def test_written_turns_are_all_learnt_whatever_the_shares(tmp_path):
    [dialogue] = read(tmp_path, RECORD | {"text": TEXT})
    settings = T5Settings(base_model="", coqa_style_share=0, clear_style_share=0)
    found = list(lessons(dialogue, random.Random(0), settings))
    assert [x.question for x in found if isinstance(x, Asking)] == [t["question"] for t in TURNS]
    assert {x.cue.style for x in found} == {Style.FULL}
    assert [x.verdict for x in found if isinstance(x, Verdict)] == ["no"]


@pytest.mark.parametrize(("is_clear", "shown"), [(True, "she [Nora]"), (False, "Nora")])
def test_a_follow_up_is_learnt_after_the_last_turn_as_that_was_shown(tmp_path, is_clear, shown):
    turns = [TURNS[0], TURNS[1] | {"is_clear": is_clear}]
    turns.append(TURNS[2] | {"follow_up": "Did she use wire?", "is_clear": False})
    [dialogue] = read(tmp_path, RECORD | {"text": TEXT, "turns": turns})
    first, *wrong, last = PronounsTask(AdapterSettings(base_model="")).rated(dialogue)
    assert first.rating is (Rating.GOOD if is_clear else Rating.INVALID)
    assert all(each.rating is Rating.INVALID and "it [Nora]" in each.pair[1] for each in wrong)
    assert f"What did {shown} mend the sail with? thread." in last.pair[0]
    assert (last.pair[1], last.rating) == ("Did she [Nora] use wire?", Rating.INVALID)


def test_only_rated_turns_teach_the_critic_and_no_invalid_one_teaches_t5(tmp_path):
    bad = {"question": "What did the sail mend?", "start": 44, "end": 50, "rating": 0}
    turns = [TURNS[0], TURNS[1] | {"rating": 2}, bad]
    [dialogue] = read(tmp_path, RECORD | {"text": TEXT, "turns": turns})
    folder = ModelFolder.find("critic")
    task = CriticTask(AdapterSettings(**folder.settings["model"]))
    assert [example["percent_good"] for example in task.examples([dialogue])] == [[100], [0]]
    assert task.evaluate(folder, [dialogue], None).scores == {"Valid": 50, "AUC": 100}
    learnt = lessons(dialogue, random.Random(0), T5Settings(base_model=""))
    assert bad["question"] not in {lesson.question for lesson in learnt}


@pytest.mark.parametrize(
    ("name", "ratings"), [("written", {None}), ("pronouns", {None}), ("rated", set(Rating))]
)
def test_the_shipped_files_can_be_read_without_the_corpora(name, ratings):
    dialogues = read_corpus(str(SHIPPED / f"{name}.jsonl"))
    assert {turn.rating for dialogue in dialogues for turn in dialogue.turns} == ratings


def test_ccnet_learns_a_rated_question_without_its_rivals(tmp_path):
    rated = [turn | {"rating": rating} for turn, rating in zip(TURNS, (0, 2, 2), strict=True)]
    dialogues = read(tmp_path, RECORD | {"text": TEXT}, RECORD | {"turns": rated})
    task = CcnetTask(CcnetSettings(**ModelFolder.find("ccnet").settings["model"]))
    examples = list(task.examples(dialogues))
    assert [example["turn"] for example in examples] == [[0], [1], [0]]
    assert {STYLES[example["style"][0]] for example in examples} == {Style.FULL}
