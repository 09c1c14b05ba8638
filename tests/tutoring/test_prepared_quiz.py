"""A teacher's `jsonl` quiz in the library."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.bot.stored import slots_for, state_from
from rasa_cqg.exports.prepared import PreparedQuiz, read_prepared
from rasa_cqg.passages.cleaning import clean_text
from rasa_cqg.passages.library import Library
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.moves import Command
from rasa_cqg.tutoring.texts import as_message, library_text, message_text
from rasa_cqg.tutoring.tutor import Tutor
from tests.tutoring.conversation import OWLS, Conversation, FixedQuestions

PASSAGE = "A hive holds one queen. Drones have no sting. Workers make wax from their glands."
# Against the text's order: words of the text, a no, own words, and nothing to do with the text.
KEY = {
    "what do workers make": "Wax",
    "Can drones sting?": "no",
    "How many queens does a hive hold?": "a single monarch",
    "Capital of Peru?": "Lima",
}
QUIZ = {"passage": PASSAGE, "questions": [{"question": q, "answer": a} for q, a in KEY.items()]}


def write(path, *quizzes, indent=None):
    path.write_text("".join(json.dumps(quiz, indent=indent) + "\n" for quiz in quizzes))


def tutor_on(folder, parts):
    write(folder / "bees.jsonl", QUIZ)
    return Tutor(asker=FixedQuestions(), **parts | {"library": Library(folder)})


@pytest.fixture
def chat(parts, tmp_path):
    return Conversation(tutor_on(tmp_path, parts))


@pytest.fixture(scope="module")
def shared_tutor(parts, tmp_path_factory):
    return tutor_on(tmp_path_factory.mktemp("library"), parts)


def test_exactly_those_questions_are_asked_and_graded_by_the_key(chat):
    said = chat.say("quiz me on bees")
    for number, (question, answer) in enumerate(KEY.items(), start=1):
        assert said.endswith(f"Question {number}: {question}")
        said = chat.say(answer)
        assert said.startswith(f"Right! The answer is: {answer}\n")
    assert "Your score: 4 out of 4." in said
    assert "go on" not in said
    assert "every question" in chat.say("go on")
    assert "Question 1: what do workers make" in chat.say("bees")


def test_all_are_asked_unless_the_learner_chooses_fewer(chat, tmp_path):
    questions = [{"question": f"Who is number {n}?", "answer": "the queen"} for n in range(12)]
    write(tmp_path / "long.jsonl", QUIZ | {"questions": questions})
    chat.say("quiz me on long", *["the queen"] * 12)
    assert (chat.score.right, chat.state.open_question) == (12, None)

    assert "go on" in chat.say("quiz me with 1 question on bees", "wax")
    assert chat.say("go on").endswith("Question 1: Can drones sting?")
    assert "stop after question 3" in chat.say("50 questions")


def test_going_on_after_a_stop_begins_with_the_question_left_open(chat):
    said = chat.say("quiz me on bees", "wax", "stop", "go on")
    assert said.endswith("Question 1: Can drones sting?")
    assert chat.state.quiz.length == 3


def test_a_kind_of_question_changes_nothing(chat):
    assert "as they are written" in chat.say("quiz me on bees", "ask me how questions")
    assert chat.say("wax").endswith("Can drones sting?")


def test_help_fits_an_answer_in_the_teachers_own_words(chat):
    chat.say("quiz me on bees", "wax", "no")
    assert "paragraph 1, sentence 1" in chat.say("hint")
    assert "_ s_____ m______" in chat.say("hint")
    assert "holds one queen" not in chat.say("zebras", "why?")
    assert "a single monarch\nThe text says: A hive holds one queen." in chat.say("skip")

    assert chat.say("zebras") == "Not quite. Try once more.\nQuestion 4: Capital of Peru?"
    assert "L___" in chat.say("hint")
    said = chat.say("skip")
    assert "no sentence for it" in said
    assert said.endswith("Question 3 again: How many queens does a hive hold?")
    assert chat.say("a single monarch").startswith("Right!")
    assert "Worth reading again:\n  - A hive holds one queen.\nPaste" in chat.say("Lima")


@pytest.mark.parametrize("change", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_quiz_in_progress_needs_only_the_store(chat, tmp_path, change):
    chat.say("quiz me on bees", "wax")
    change(tmp_path / "bees.jsonl")
    stored = json.loads(json.dumps([slot for each in chat.records for slot in slots_for(each)]))
    assert json.dumps(stored).count("Lima") == 1
    chat.state = state_from(stored)
    assert "Your score: 4 out of 4." in chat.say("no", "a single monarch", "Lima")


def test_a_faulty_file_is_listed_and_its_mistake_named(chat, tmp_path):
    (tmp_path / "cut.jsonl").write_text(json.dumps(QUIZ).replace('"Lima"', "Lima"))
    (tmp_path / "noise.jsonl").write_bytes(bytes(range(256)))
    (tmp_path / "odd.jsonl").write_text('3\n{"source": 4}')
    (tmp_path / "typo.jsonl").write_text(
        json.dumps(QUIZ, indent=1).replace('"answer": "Lima', '"anser": "Lima')
    )
    assert "1. bees\n  2. cut\n  3. noise\n  4. odd: 1\n  5. odd: 2\n  6. typo" in chat.say("hi")
    for choice, mistake in {
        "typo": 'typo.jsonl: Line 18, question 4: "anser" is not a field.',
        "cut": 'after "answer": This is not valid JSON.',
        "noise": "noise.jsonl: ",
        "4": "odd.jsonl: Line 1: Expected",
    }.items():
        said = chat.say(choice)
        assert mistake in said
        assert "Lima" not in said
        assert chat.state.quiz is None


def test_each_quiz_of_a_file_has_a_name_and_a_text_keeps_its_own(chat, tmp_path):
    owls = {"passage": OWLS, "questions": [{"question": "Where do owls nest?", "answer": "trees"}]}
    sources = {"source": "notes/week-1.pdf"}, {"source": "Owls"}
    write(tmp_path / "term.jsonl", QUIZ | sources[0], owls | sources[1], owls | sources[1])
    (tmp_path / "bees.txt").write_text(PASSAGE)
    chat.say("hi")
    assert chat.state.offered == (
        *("bees quiz", "bees"),
        *("term: week 1", "term: Owls", "term: Owls quiz"),
    )
    assert chat.say("term: Owls").endswith("Where do owls nest?")
    assert "Say yes or no" in chat.say("quiz me on week 1")
    assert chat.say("yes").endswith("Question 1: what do workers make")


def test_a_file_sent_as_a_message_arrives_as_it_was_read(chat, tmp_path):
    [quiz] = read_prepared(tmp_path / "bees.jsonl")
    chat.say(f"Quiz me on this text:\n{as_message(quiz)}")
    assert chat.state.quiz.text.prepared == library_text(Library(tmp_path), "bees").prepared

    headed = Passage(f"Owls\n\n{OWLS}")
    assert clean_text(headed.text) != headed.text
    plain = message_text(as_message(PreparedQuiz("owls", headed, ())))
    assert (plain.passage, plain.prepared) == (headed, ())


def test_a_quiz_is_not_resumed_in_place_of_its_text():
    assert message_text(json.dumps(QUIZ)).digest != message_text(PASSAGE).digest


MOVES = [*Command, *KEY.values(), "skip", "zebras", "hint", "go on", "2 questions", "bees"]


@given(st.lists(st.sampled_from(MOVES), min_size=10, max_size=40))
def test_whatever_is_said_the_order_holds_and_no_open_answer_shows(shared_tutor, moves):
    chat = Conversation(shared_tutor, "quiz me on bees")
    for move in moves:
        chat.play(move) if isinstance(move, Command) else chat.say(move)
        quiz = chat.state.quiz
        asked = [item.question.text for item in (*quiz.earlier, *quiz.asked)]
        assert asked == list(KEY)[: len(asked)]
        if quiz.open and chat.answer != "no":
            said = [say.values for say in chat.replies if say.response != "text"]
            assert chat.answer.lower() not in str(said).lower()
    assert state_from(slot for each in chat.records for slot in slots_for(each)) == chat.state
