import time

import pytest

from rasa_cqg.asking.questions import Kind, Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.moves import Ask, Bring, Command, Reply, Request
from rasa_cqg.tutoring.state import Record, Start, State, Text
from tests.tutoring.conversation import CANAL, OWLS, QUESTIONS


def asking(question=QUESTIONS[CANAL][0], passage=CANAL):
    return State().after(Record(text=Text(passage, ""), start=Start(5), question=question))


def with_answer(answer):
    whole = Span(0, len(answer))
    return asking(Question("What was it?", whole, whole), Passage(answer))


COMMANDS = {
    Command.SKIP: "Skip|skip this one, please|next|I don’t know|Can we move on?|i dont know lol"
    "|idk|no idea sorry|I really can't remember|I give up|just tell me the answer|skpi|no clue tbh"
    "|I have no idea what it is|I don't know, skip it|I forgot|what's the answer?|I'm not sure"
    "|I don't know the answer to this question|i dont know who led it"
    "|im not sure about this one|skip please, too hard|i give up on this one",
    Command.HINT: "hint|give me a hint|Can I have a hint please?|another hint|any clues?|hnit"
    "|I don't know, give me a hint|I'm stuck|i need a hint|hint pls|/hint|can u give me a clue"
    "|I could use a hint|help me with this question|can you narrow it down|this is too hard",
    Command.REPEAT: "repeat|Could you repeat the question?|say that again||/repeat|what?|ok thanks"
    "|I don't understand the question|what was the question again?|hmm|what was that",
    Command.WHY: "why?|why is that wrong|Why was I wrong?|how come|explain|why not?"
    "|where does it say that?|but why|show me the evidence|what's wrong with my answer?"
    "|I don't know why that's wrong|where did you get that|where is that in the text",
    Command.SHOW_TEXT: "show the text|can I see the passage again?|show me the text please"
    "|let me read the story again|show text",
    Command.SCORE: "score|what's my score?|how am I doing|how many did I get right so far?"
    "|how many questions are left?|whats my score rn|what's my score right now",
    Command.I_WAS_RIGHT: "I was right|but I said that!|that's what I said|No, I was right!"
    "|my answer was correct|that's the same thing|I think I was right|I was right, check again"
    "|isn't that what I said?|I did say that|hey I had that right|my answer was the same"
    "|I'm pretty sure I was right|you marked me wrong but I was right|I should get that point",
    Command.BAD_QUESTION: "bad question|that's a stupid question|that makes no sense",
    Command.BAD_OPEN_QUESTION: "that question makes no sense|this is a bad question"
    "|this question doesn't make sense|this question is not in the text",
    Command.BAD_LAST_QUESTION: "that was a bad question|the last question was unfair"
    "|that question made no sense|don't count the last one",
    Command.STOP: "STOP!|I want to stop|let's stop for today|end the quiz|quit|I'm done, thanks"
    "|let's call it a day",
    Command.GO_ON: "go on|keep going|let's continue|another round|nah keep going",
    Command.REVIEW: "review|retry the ones I missed",
    Command.HELP: "help|help me please|?|what can I say?|i need a bit of help",
    Command.UNDO: "undo|go back",
    Command.UNKNOWN: '/inform{"cqg_turn": 1}|/dance',
}


@pytest.mark.parametrize(
    ("message", "command"),
    [(m, command) for command, ms in COMMANDS.items() for m in ms.split("|")],
)
def test_commands_work_in_plain_words(message, command):
    assert move_in(message, asking()) is command


@pytest.mark.parametrize(
    "message",
    [
        *["the bus stop", "to help the farmer", "stop the war", "next year", "ship", "Khyber Pass"],
        *["%", "a hint of salt", "a high score", "the right bank", "/usr/bin", "no", "Will Smith"],
        *["when the storm came", "where mosquitoes bred", "what the bees eat", "how they dance"],
        "does not dissolve in water",
        *["that is right", "too hard", "another one", "the point"],
        "I remember a French engineer. He had done something like it before, somewhere else.",
        "The project was led by a man whose name escapes me but who came from somewhere in France",
        CANAL.text.split("\n\n")[1],
    ],
)
def test_what_is_not_clearly_something_else_is_a_reply(message):
    assert move_in(message, asking()) == Reply(message)


@pytest.mark.parametrize("message", ["another one", "more", "one more please"])
def test_after_a_hint_one_more_is_a_hint(message):
    assert move_in(message, asking().after(Record(hints=1))) is Command.HINT


def test_more_is_a_reply_where_the_question_offers_it():
    choice = Question("Are there more or fewer?", Span(0, 5), Span(0, 5))
    assert move_in("more", asking(choice, Passage("fewer")).after(Record(hints=1))) == Reply("more")


@pytest.mark.parametrize(
    "message",
    ["is it Paris?", "Paris?", "maybe Paris", "what about Paris?", "I don't know, maybe Paris?"],
)
def test_a_hedged_guess_is_judged_without_its_hedge(message):
    assert move_in(message, asking()) == Reply("Paris")


@pytest.mark.parametrize(
    "message", ["Did Gorgas lead the project?", "Was it led by Eiffel?", "Who is de Lesseps?"]
)
def test_a_guess_put_as_a_question_is_a_reply(message):
    assert isinstance(move_in(message, asking()), Reply)


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ("stop", "Stop!"),
        ("to help", "help"),
        ("a pass", "pass"),
        ("hello", "hello"),
        ("the score", "score"),
        ("a hint of salt", "a hint"),
        ("20 questions", "20 questions"),
        ("who was there", "who was there"),
    ],
)
def test_a_reply_that_matches_the_answer_is_never_a_command(answer, reply):
    assert move_in(reply, with_answer(answer)) == Reply(reply)


@pytest.mark.parametrize(
    ("answer", "message", "command"),
    [("no", "no idea", Command.SKIP), ("the score", "what's my score?", Command.SCORE)],
)
def test_a_command_may_share_a_word_with_the_answer(answer, message, command):
    assert move_in(message, with_answer(answer)) is command


@pytest.mark.parametrize(
    "message",
    [
        *["When did the canal open?", "how long is the canal", "wait, who is William Gorgas?"],
        *["what's malaria", "Is Gatun Lake deep?", "who built the locks", "who led the project"],
        "can you tell me when it opened?",
        "tell me about Gorgas",
    ],
)
def test_a_question_about_the_text_is_the_learners_own(message):
    assert move_in(message, asking()) == Ask(message)


@pytest.mark.parametrize(
    "message",
    [
        OWLS,
        CANAL.text,
        "Owls hunt mice at night. They sleep in barns.",
        f"Why do owls hoot? {OWLS}",
    ],
)
def test_a_text_in_mid_quiz_is_not_a_reply(message):
    assert move_in(message, asking()) == Bring(message)


@pytest.mark.parametrize(
    ("message", "request_"),
    [
        ("Quiz me!", Request()),
        ("can you quiz me, please?", Request()),
        ("quiz me on honeybees", Request("honeybees")),
        ("Quiz me on this text:\nOwls hunt.\n\nThey sleep.", Request("Owls hunt.\n\nThey sleep.")),
        ("quiz me: This river floods.", Request("This river floods.")),
        ("test me on this river of ours", Request("this river of ours")),
        ("Ask me why questions", Request(kind=Kind.WHY)),
        ("can you ask me some “who” questions about bees", Request("bees", Kind.WHO)),
        ("ask me all kinds of questions again", Request(kind=Kind.ANY)),
        ("5 questions please", Request(length=5)),
        ("I only want three questions", Request(length=3)),
        ("can we do just three", Request(length=3)),
        ("just one question", Request(length=1)),
        ("quiz me with 3 questions on honeybees", Request("honeybees", length=3)),
        ("quiz me on honeybees, 3 questions", Request("honeybees", length=3)),
        ("ask me 4 when questions about chapter 12", Request("chapter 12", Kind.WHEN, 4)),
        ("give me 2 more questions", Request(length=2, more=True)),
        ("quiz me on something else", Request()),
        ("more questions", Request(more=True)),
    ],
)
def test_a_request_may_name_a_text_a_kind_and_a_number(message, request_):
    assert move_in(message, State()) == move_in(message, asking()) == request_


@pytest.mark.parametrize("message", ["The teacher will quiz me", "test meat for germs"])
def test_the_words_of_a_request_do_not_make_one(message):
    assert move_in(message, State()) == Bring(message)


@pytest.mark.parametrize("unit", ["ok ", "um", "i dont know ", "maybe ", " ", "quiz me on 1 ", "."])
@pytest.mark.parametrize("characters", [118, 2990, 500_000])
def test_no_message_takes_long_to_read(unit, characters):
    move_in("a first reply loads the dictionary", asking())
    message, started = unit * (characters // len(unit)) + "x", time.process_time()
    for state in (State(), asking()):
        move_in(message, state)
    assert time.process_time() - started < 0.5
