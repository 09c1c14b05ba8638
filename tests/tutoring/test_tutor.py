import pytest

from rasa_cqg.asking.questions import Kind
from rasa_cqg.bot.wording import render
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.hints import hints_for
from rasa_cqg.tutoring.moves import Command
from rasa_cqg.tutoring.score import Score
from rasa_cqg.tutoring.showing import say_text
from rasa_cqg.tutoring.state import Item, Outcome, Quiz, Text
from rasa_cqg.tutoring.steps import Say
from rasa_cqg.tutoring.tutor import Tutor
from tests.tutoring.conversation import CANAL, OWLS, RESPONSES, Conversation, question_on

FIRST = "Question 1: Who led the project?"
TWO_RIGHT = ("Ferdinand de Lesseps", "the Suez Canal")


@pytest.fixture
def chat(tutor):
    return Conversation(tutor, "panama")


def test_a_wrong_reply_gets_the_place_to_look_and_then_the_answer(chat):
    assert chat.say("zebras").splitlines() == [
        "Not quite. Try once more.",
        'Look in paragraph 2, at the sentence that begins "The project was led by…"',
        FIRST,
    ]
    assert chat.say("lions").splitlines() == [
        "Not quite. The answer is: Ferdinand de Lesseps",
        "The text says: The project was led by Ferdinand de Lesseps, who had already built ____.",
        "Question 2: What had he already built?",
    ]


def test_hints_narrow_in_steps_and_make_a_right_reply_a_helped_one(chat):
    assert "paragraph 2" in chat.say("hint")
    assert "The project was led by ____, who had" in chat.say("hint")
    assert "F________ __ L______" in chat.say("hint")
    assert "would give it away" in chat.say("hint")
    chat.say(*TWO_RIGHT)
    assert chat.score == Score(first_try=1, helped=1, overridden=0, missed=0, discarded=0)


@pytest.mark.parametrize(
    ("text", "answer", "hidden"),
    [
        ("Meals cost up to $60 a day.", "$60", "6"),
        ("Paris is large, and PARIS is old.", "Paris", "aris"),
        ("It needs vitamin C to heal.", "C", "C"),
        ("The big owl ate, as big owls do.", "big owl", "owl"),
    ],
)
def test_no_hint_holds_the_answer_wherever_it_stands(text, answer, hidden):
    passage = Passage(text)
    hints = hints_for(question_on(passage, "Which?", answer), passage)
    assert len(hints) == 3
    assert not any(hidden in str(value) for hint in hints for value in hint.values.values())


def test_half_a_list_is_asked_for_the_rest(chat):
    assert "What is the rest?" in chat.say(*TWO_RIGHT, "malaria")
    assert chat.say("yellow fever").startswith("Right!")
    assert (chat.score.first_try, chat.score.helped) == (2, 1)


def test_the_same_half_twice_is_not_the_whole(chat):
    assert chat.say(*TWO_RIGHT, "malaria", "malaria").startswith("You had part of it.")
    assert chat.state.quiz.closed[-1].outcome is Outcome.PARTIAL


def test_a_yes_or_no_gets_no_second_try_and_no_look_at_its_sentence(chat):
    said = chat.say(*TWO_RIGHT, "skip") + chat.say("why") + chat.say("hint") + chat.say("hint")
    assert "Look at paragraph 2, sentence 3." in said
    assert "Thousands" not in said
    assert "The answer is: yes\nThe text says: Thousands" in chat.say("no")


def test_not_knowing_is_not_judged(chat):
    chat.say("i dont know lol")
    assert chat.state.quiz.closed[0] == Item(chat.records[0].question, outcome=Outcome.SKIPPED)


def test_why_shows_the_evidence_for_the_last_verdict(chat):
    assert "not judged" in chat.say("why?")
    assert "led by ____, who" in chat.say("zebras", "why is that wrong")
    said = chat.say("Ferdinand de Lesseps", "why?")
    assert "I asked: Who led the project? The answer is: Ferdinand de Lesseps" in said
    assert "Suez" not in said
    assert said.endswith("(That is: What had Ferdinand de Lesseps already built?)")


@pytest.mark.parametrize(
    "messages",
    [
        ("zebras", "I was right"),
        ("zebras", "lions", "but I said that!"),
        ("zebras", "skip", "why", "but I said zebras"),
    ],
)
def test_a_verdict_can_be_overridden_once(chat, messages):
    assert "Question 2: " in chat.say(*messages)
    assert "already counts" in chat.say("I was right")
    assert chat.score == Score(first_try=0, helped=0, overridden=1, missed=0, discarded=0)


def test_a_skip_cannot_be_overridden(chat):
    assert "no verdict to change" in chat.say("skip", "I was right")
    assert chat.score.right == 0


@pytest.mark.parametrize(
    ("messages", "outcomes"),
    [
        (["bad question"], ["discarded"]),
        (["zebras", "lions", "bad question"], ["discarded"]),
        (["zebras", "lions", "bad question", "bad question"], ["discarded", "discarded"]),
        (["zebras", "lions", "that question makes no sense"], ["incorrect", "discarded"]),
        ([TWO_RIGHT[0], "bad question"], ["correct", "discarded"]),
        ([TWO_RIGHT[0], "that was a bad question"], ["discarded"]),
    ],
)
def test_a_bad_question_leaves_the_score(chat, messages, outcomes):
    chat.say(*messages)
    assert [item.outcome for item in chat.state.quiz.closed] == outcomes
    assert chat.score.asked == len(outcomes) - outcomes.count("discarded")


def test_the_learner_can_ask_too(chat):
    answer, evidence, again = chat.say("When did the canal open?").splitlines()
    assert "1914" in answer
    assert (evidence, again) == ("The text says: The canal finally opened in August 1914.", FIRST)
    assert "does not say" in chat.say("What colour are the ships?")
    assert "lift each ship 26 metres" in chat.say("Do the locks lift ships?")
    assert "Lesseps" not in chat.say("Who built the Suez Canal?")
    assert chat.state.quiz.closed == ()


@pytest.mark.parametrize("message", ["who led the project", "Who was the project's leader?"])
def test_asking_the_question_back_gives_it_up(chat, message):
    assert "count it as skipped. The answer is: Ferdinand" in chat.say(message)
    assert chat.score.missed == 1


def test_missed_questions_come_back_alone_and_the_summary_counts_first_askings(chat):
    said = chat.say("3 questions please", "hint", TWO_RIGHT[0], "skip", "malaria and yellow fever")
    assert said.endswith("Question 2 again: What had Ferdinand de Lesseps already built?")
    assert chat.say("the Suez Canal").splitlines()[2:8] == [
        "Your score: 2 out of 3.",
        "Right first time: 1. With a hint or another try: 1.",
        "In the review: 1 out of 1.",
        "Worth reading again:",
        "  - The project was led by Ferdinand de Lesseps, who had already built the Suez Canal.",
        'Say "go on" for new questions on the same text.',
    ]
    assert chat.say("go on").endswith("Question 1: Did many workers die?")
    assert "All rounds on this text: 3 out of 4." in chat.say("yes", "score")


def test_an_answer_just_shown_is_not_asked_for_until_the_learner_says_so(chat):
    assert 'Say "review"' in chat.say("1 question", "skip")
    assert chat.say("review").endswith("Question 1 again: Who led the project?")
    assert "Lesseps" not in chat.say("why")
    assert "Your score: 0 out of 0." in chat.say("bad question")


def test_the_last_verdict_can_be_overridden_after_the_summary(chat):
    assert "Your score: 1 out of 1." in chat.say("1 question", "zebras", "lions", "I was right")


def test_stopping_does_not_count_the_open_question(chat):
    assert chat.say(TWO_RIGHT[0], "stop").startswith("Your score: 1 out of 1.")


@pytest.mark.parametrize("help_had", ["hint", "zebras"])
def test_a_question_asked_again_after_a_stop_keeps_its_help(chat, help_had):
    chat.say(help_had, "stop", "go on", TWO_RIGHT[0])
    assert (chat.score.first_try, chat.score.helped) == (0, 1)


@pytest.mark.parametrize("dispute", ["I was right", "bad question"])
def test_a_dispute_after_a_stop_leaves_the_question_before_alone(chat, dispute):
    assert "not in your score" in chat.say(TWO_RIGHT[0], "zebras", "stop", dispute)
    assert (chat.score.first_try, chat.score.asked, chat.score.discarded) == (1, 1, 0)


def test_a_verdict_can_be_disputed_after_stopping_at_the_next_question(chat):
    assert "1 out of 1" in chat.say("zebras", "lions", "stop", "I was right")


def test_a_domain_that_lacks_a_response_gets_the_shipped_wording():
    assert render(Say("stopped_not_counted"), {}) == render(Say("stopped_not_counted"), RESPONSES)


def test_going_on_ends_with_the_text(tutor):
    chat = Conversation(tutor, OWLS)
    assert "all I can ask" in chat.say("voles")
    assert "all I can ask" in chat.say("go on")
    assert chat.score.right == 1


@pytest.mark.parametrize(
    ("message", "length"),
    [("5 questions", 5), ("1 question", 3), ("2 more questions", 4), ("0 questions", 10)],
)
def test_the_length_can_change_in_mid_quiz(chat, message, length):
    chat.say(*TWO_RIGHT, message)
    assert chat.state.quiz.length == length


def test_a_new_text_is_confirmed_and_not_graded(chat):
    before = chat.say(TWO_RIGHT[0]) and chat.state
    assert "Say yes or no" in chat.say(OWLS)
    assert "Question 2: " in chat.say("no thanks")
    assert chat.state == before
    said = chat.say(OWLS, "yes please")
    assert said.startswith("That quiz ended with a score of 1 out of 1.")
    assert said.endswith("Question 1: What do barn owls hunt?")


def test_a_new_text_with_nothing_to_ask_leaves_the_quiz_as_it_was(chat):
    said = chat.say("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "yes")
    assert "nothing to ask" in said
    assert said.endswith(FIRST)


def test_a_kind_holds_from_the_next_question_until_the_text_has_no_more(chat):
    assert chat.say("ask me when questions").endswith(FIRST)
    assert "Question 2: When " in chat.say("skip")
    assert 'cannot find a new "when" question' in chat.say("skip")
    assert chat.state.kind is Kind.ANY


def test_undoing_changes_nothing_and_says_so(chat):
    before = chat.say("skip") and chat.state
    chat.play(Command.UNDO)
    assert chat.replies[0] == Say("cannot_undo", {"right": 0, "asked": 1})
    assert chat.state == before


@pytest.mark.parametrize(
    ("message", "response"),
    [
        (" \n", "empty_text"),
        ("volcanoes", "unknown_text"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "nothing_to_ask"),
        ("word " * 2_000_000, "unusable_text"),
        ("skip", "no_quiz"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_start_a_quiz_gets_a_reason(tutor, message, response):
    assert Conversation(tutor, message).responses == [response, "offer"]


def test_a_short_text_is_shown_whole_and_a_long_one_around_the_question(chat):
    assert chat.say("show the text") == f"{CANAL.text}\n{FIRST}"
    book = Passage("Nothing happens here at all. " * 500 + OWLS)
    quiz = Quiz(Text(book, ""), 1, open=Item(question_on(book, "What?", "voles")))
    shown = say_text(quiz).values["text"]
    assert OWLS in shown
    assert len(shown) < 2500


def test_a_whole_round_on_the_real_asker(parts, remembering_asker):
    chat = Conversation(
        Tutor(asker=remembering_asker, **parts), "quiz me with 2 questions on honey bees"
    )
    chat.say("skip")
    chat.say(chat.answer)
    assert "Your score: 1 out of 2." in chat.say(chat.answer)


def test_a_text_with_braces_stays_text():
    say = Say("evidence", {"evidence": "a0[1] is {evidence} or {0}"})
    assert render(say, RESPONSES) == "The text says: a0[1] is {evidence} or {0}"
