import pytest

from rasa_cqg.asking.questions import Kind
from rasa_cqg.tutoring.messages import command_in, request_in
from rasa_cqg.tutoring.moves import Command

COMMANDS = {
    Command.SKIP: ["Skip", "skip this one, please", "next", "I don’t know", "Can we move on?"],
    Command.REPEAT: ["repeat", "Could you repeat the question?", "say that again", "", "/repeat"],
    Command.STOP: ["STOP!", "I want to stop", "let's stop for today", "end the quiz", "quit"],
    Command.HELP: ["help", "help me please", "?", "what can I say?"],
}


@pytest.mark.parametrize(
    ("message", "command"), [(m, command) for command, ms in COMMANDS.items() for m in ms]
)
def test_commands_work_in_plain_words(message, command):
    assert command_in(message) is command


@pytest.mark.parametrize(
    "message",
    ["the bus stop", "to help the farmer", "stop the war", "next year", "ship", "Khyber Pass", "%"],
)
def test_a_reply_that_holds_a_command_word_is_not_a_command(message):
    assert command_in(message) is None


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        ("Quiz me!", ""),
        ("can you quiz me, please?", ""),
        ("quiz me on honeybees", "honeybees"),
        ("Quiz me on this text:\nOwls hunt.\n\nThey sleep.", "Owls hunt.\n\nThey sleep."),
        ("quiz me: This river floods.", "This river floods."),
        ("test me on this river of ours", "this river of ours"),
        ("The teacher will quiz me", None),
        ("test meat for germs", None),
    ],
)
def test_a_request_to_start_may_name_its_text(message, topic):
    assert request_in(message) == (None if topic is None else (topic, None))


@pytest.mark.parametrize(
    ("message", "request_"),
    [
        ("Ask me why questions", ("", Kind.WHY)),
        ("can you ask me some “who” questions about bees", ("bees", Kind.WHO)),
        ("ask me all kinds of questions again", ("", Kind.ANY)),
    ],
)
def test_a_request_may_name_a_kind(message, request_):
    assert request_in(message) == request_
