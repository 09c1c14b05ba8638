import pytest
from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_cqg.bot.policy import next_action

LISTEN = ActionExecuted("action_listen")
SLOTS = [AnySlot(name, mappings=[]) for name in ("cqg_passage", "cqg_turn")]
OFFERED = [
    ActionExecuted("action_cqg_greet"),
    SlotSet("cqg_turn", {"v": 1, "offered": ["honeybees"]}),
]
SENTENCE = "Owls hunt mice at night."


def asking(answer="mice"):
    question = {"text": "What was it?", "answer": [0, len(answer)], "evidence": [0, len(answer)]}
    return [
        ActionExecuted("action_cqg_start"),
        SlotSet("cqg_passage", answer),
        SlotSet("cqg_turn", {"v": 1, "start": {"title": "", "length": 9}, "question": question}),
    ]


def said(text, intent="host_intent"):
    return [LISTEN, UserUttered(text, {"name": intent})]


def predicted(events):
    return next_action(DialogueStateTracker.from_events("id", events, SLOTS))


@pytest.mark.parametrize(
    ("message", "action"),
    [
        (said("the bus stop", "goodbye"), "action_cqg_reply"),
        (said("restart", "restart"), "action_cqg_reply"),
        (said("/usr/bin"), "action_cqg_reply"),
        (said("skip it"), "action_cqg_skip"),
        (said("repeat"), "action_cqg_repeat"),
        (said("stop"), "action_cqg_stop"),
        (said("help"), "action_cqg_help"),
        (said("/restart", "restart"), None),
    ],
)
def test_while_a_question_is_open(message, action):
    assert predicted(asking() + message) == action


@pytest.mark.parametrize(
    ("answer", "reply"),
    [("stop", "Stop!"), ("to help", "help"), ("a pass", "pass"), ("hello", "hello")],
)
def test_a_reply_that_matches_the_answer_is_never_a_command(answer, reply):
    assert predicted(asking(answer) + said(reply)) == "action_cqg_reply"


@pytest.mark.parametrize(
    ("events", "action"),
    [
        (said("quiz me"), "action_cqg_start"),
        (said("go", "cqg_start"), "action_cqg_start"),
        (said("stop"), None),
        (said(SENTENCE * 9), None),
        (said("honeybees", "nlu_fallback"), None),
        (OFFERED + said(SENTENCE), "action_cqg_start"),
        (OFFERED + said("honeybees"), "action_cqg_start"),
        (OFFERED + said("what is the weather like today?"), None),
        ([*OFFERED, *said("weather"), ActionExecuted("utter_weather"), *said(SENTENCE)], None),
        ([ActiveLoop("booking_form"), *said("quiz me")], None),
    ],
)
def test_outside_a_quiz_it_takes_only_a_request_or_a_text_it_asked_for(events, action):
    assert predicted(events) == action


def test_an_action_with_no_record_has_failed():
    replied = [*asking(), *said("mice"), ActionExecuted("action_cqg_reply")]
    assert predicted([*replied, SlotSet("cqg_turn", {"v": 1})]) == "action_listen"
    assert predicted(replied) == "utter_cqg_failed_in_quiz"
    assert predicted([*replied, ActionExecuted("utter_cqg_failed_in_quiz")]) == "action_listen"


def test_a_text_can_be_sent_again_after_a_failure():
    failed = [*OFFERED, *said(SENTENCE), ActionExecuted("action_cqg_start")]
    assert predicted(failed) == "utter_cqg_failed"
    again = [*failed, ActionExecuted("utter_cqg_failed"), *said(SENTENCE)]
    assert predicted(again) == "action_cqg_start"
