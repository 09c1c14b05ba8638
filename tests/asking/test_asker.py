from itertools import pairwise
from pathlib import Path

import pytest

from rasa_cqg.asking.answer_kinds import is_a_count
from rasa_cqg.asking.focus_predictor import FocusPredictor
from rasa_cqg.asking.learned_focus import LearnedFocus
from rasa_cqg.asking.question_form import leans_on_a_pronoun
from rasa_cqg.asking.questions import Kind, Plan, Question
from rasa_cqg.asking.reading_order import foci_in_reading_order
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.passage import Passage

LIBRARY = Path(__file__).parents[2] / "bot_project/passages"


def test_a_dialogue_has_new_questions_whose_answers_lie_in_their_evidence(asker, passage):
    questions = list(asker.dialogue(passage, Plan(5)))
    # How many pass the checks on six sentences depends on the weights.
    assert len({question.text for question in questions}) == len(questions) >= 3
    for question in questions:
        assert question.text.endswith("?")
        assert question.evidence in passage.sentences
        if question.answer not in {"yes", "no"}:
            assert question.evidence.start <= question.answer.start
            assert question.answer.start < question.answer.end <= question.evidence.end
    assert asker.next_question(passage, questions[:2], Plan(5)) == questions[2]


def test_a_standalone_quiz_has_no_follow_up_where_a_dialogue_has(asker):
    passage = read_passage(LIBRARY / "the-lighthouse.txt")
    dialogue = list(asker.dialogue(passage, Plan(8)))
    assert any(leans_on_a_pronoun(question.text) for question in dialogue)
    assert not any(leans_on_a_pronoun(question.standalone.text) for question in dialogue)
    for question in asker.dialogue(passage, Plan(5, standalone=True)):
        assert question == question.standalone


def test_another_round_asks_new_questions(asker):
    passage = read_passage(LIBRARY / "panama-canal.txt")
    first = tuple(asker.dialogue(passage, Plan(3)))
    both = [*first, *asker.dialogue(passage, Plan(3, earlier=first))]
    assert len({question.standalone.text for question in both}) == 6
    assert len({(question.answer, question.evidence) for question in both}) == 6


@pytest.mark.parametrize("kind", [Kind.WHEN, Kind.WHO])
def test_a_text_full_of_dates_and_people_gives_those_kinds(asker, kind):
    questions = list(asker.dialogue(read_passage(LIBRARY / "panama-canal.txt"), Plan(2, kind)))
    assert [question.text.split()[0] for question in questions] == [kind.opening] * 2


def test_how_questions_ask_for_methods_and_then_for_amounts(asker):
    passage = Passage("A hive holds one queen. The crew cooled the engine by opening a hatch.")
    method, amount = asker.dialogue(passage, Plan(2, Kind.HOW))
    assert method.answer_text(passage).endswith("opening a hatch")
    assert amount.text.startswith("How many ")
    assert amount.answer_text(passage) == "one"


@pytest.mark.parametrize("answer", ["in 1904", "August 3", "about three weeks", "the queen"])
def test_a_time_is_no_count(answer):
    assert not is_a_count(answer)
    assert is_a_count("2,000 eggs")


def test_a_barren_stretch_does_not_end_the_quiz(asker, passage):
    long = Passage("So it is, and so it was. " * 300 + passage.text * 20)
    assert asker.next_question(long, [], Plan(10)).evidence.start >= long.text.index(passage.text)


def test_one_sentence_gives_a_question_and_then_runs_out(asker):
    passage = Passage("Marie Curie discovered radium in Paris in 1898.")
    assert 1 <= len(list(asker.dialogue(passage, Plan(10)))) <= 3


@pytest.mark.parametrize(
    "text", ["", "Chapter One", "12 34 56 78 90 11 22 33 44.", "Is it so or not?"]
)
def test_some_texts_have_nothing_to_ask(asker, text):
    assert asker.next_question(Passage(text), [], Plan(10)) is None


def test_reading_order_is_paced_to_reach_the_end():
    passage = Passage("This is one more sentence. " * 100)
    asked = []
    for _ in range(10):
        focus = foci_in_reading_order(passage, asked, 10)[0]
        asked.append(Question("?", focus, focus))
    places = [passage.sentences.index(question.evidence) for question in asked]
    assert (places[0], places[-1]) == (0, 99)
    assert {after - before for before, after in pairwise(places)} == {11}


def test_why_questions_have_reasons_for_answers(asker):
    passage = Passage(
        "The school is in Leeds. It closed on Monday because the boiler broke. It has 300 pupils."
    )
    [question] = asker.dialogue(passage, Plan(5, Kind.WHY))
    assert question.text.startswith("Why ")
    assert question.answer_text(passage).endswith("the boiler broke")


@pytest.mark.parametrize("copies", [4, 1100])
def test_the_learned_focus_reaches_every_fifth_and_the_end(passage, copies):
    focus = LearnedFocus(FocusPredictor(ModelFolder.find("focus")))
    long, asked = Passage("\n\n".join([passage.text] * copies)), []
    for _ in range(10):
        sentence = focus(long, asked, 10)[0]
        asked.append(Question("What happened next?", sentence, sentence))
    assert len({question.evidence for question in asked}) == 10
    assert {5 * question.evidence.start // len(long.text) for question in asked} == set(range(5))
    assert max(question.evidence.end for question in asked) > len(long.text) - 800


def test_a_sentence_is_asked_about_again_only_after_all_others_and_only_once():
    focus = LearnedFocus(FocusPredictor(ModelFolder.find("focus")))
    passage = Passage("This is one more sentence. " * 20)
    twice, once, latest = passage.sentences[:3]
    asked = [Question("What?", place, place) for place in (twice, twice, once, latest)]
    foci = focus(passage, asked, 6)
    assert foci[-2:] == [latest, once]
    assert sorted(foci) == passage.sentences[1:]
