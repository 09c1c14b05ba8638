import pytest
from rasa.shared.core.events import (
    ActionExecuted,
    ActiveLoop,
    BotUttered,
    SessionStarted,
    SlotSet,
    UserUttered,
)
from rasa.shared.core.slots import AnySlot
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_cqg.bot.policy import next_action

TURN = "action_cqg_turn"
LISTEN = ActionExecuted("action_listen")
SLOTS = [AnySlot(name, mappings=[]) for name in ("cqg_passage", "cqg_turn")]
OFFERED = [
    ActionExecuted(TURN),
    SlotSet("cqg_turn", {"v": 1, "offered": ["honeybees"]}),
]
SENTENCE = "Owls hunt mice at night."


def asking(answer="mice"):
    question = {"text": "What was it?", "answer": [0, len(answer)], "evidence": [0, len(answer)]}
    return [
        ActionExecuted(TURN),
        SlotSet("cqg_passage", answer),
        SlotSet("cqg_turn", {"v": 1, "title": "", "start": {"length": 9}, "question": question}),
    ]


def said(text, intent="host_intent"):
    return [LISTEN, UserUttered(text, {"name": intent})]


def predicted(events):
    return next_action(DialogueStateTracker.from_events("id", events, SLOTS))


@pytest.mark.parametrize(
    ("message", "action"),
    [
        (said("the bus stop", "goodbye"), TURN),
        (said("restart", "restart"), TURN),
        (said("/usr/bin"), TURN),
        (said("skip it"), TURN),
        (said("/back", "back"), TURN),
        (said("/restart", "restart"), TURN),
        (said("/session_start", "session_start"), TURN),
        (said('/book{"seats": 2}', "book"), None),
    ],
)
def test_while_a_question_is_open(message, action):
    assert predicted(asking() + message) == action


@pytest.mark.parametrize("record", [[SlotSet("cqg_turn", {"v": 1})], []])
def test_a_restart_follows_the_score_even_if_the_action_failed(record):
    told = [*asking(), *said("/restart", "restart"), ActionExecuted(TURN), *record]
    assert predicted(told) == "action_restart"


FINISHED = [*asking(), SlotSet("cqg_turn", {"v": 1, "outcome": "correct", "offered": []})]
CARRIED_OVER = [ActionExecuted("action_session_start"), SessionStarted(), *FINISHED[1:]]
HOST_TURN = [*said("weather"), ActionExecuted("utter_weather")]


@pytest.mark.parametrize(
    ("events", "action"),
    [
        (said("go on"), TURN),
        (said("I was right"), TURN),
        (said("3 more questions"), TURN),
        (said("help"), None),
        (said("what is the weather like today?"), None),
        (said("/back", "back"), TURN),
        (HOST_TURN + said("go on"), None),
        (HOST_TURN + said("/back", "back"), None),
        (HOST_TURN + CARRIED_OVER + said("/back", "back"), TURN),
        (HOST_TURN + CARRIED_OVER + said(SENTENCE), None),
        (CARRIED_OVER + said(SENTENCE), TURN),
    ],
)
def test_after_a_round_it_takes_what_the_summary_invites(events, action):
    assert predicted(FINISHED + events) == action


@pytest.mark.parametrize(
    ("events", "action"),
    [
        (said("quiz me"), TURN),
        (said("go", "cqg_start"), TURN),
        (said("stop"), None),
        (said("make it 5"), None),
        (said("/restart", "restart"), None),
        (said(SENTENCE * 9), None),
        (said("honeybees", "nlu_fallback"), None),
        (OFFERED + said(SENTENCE), TURN),
        (OFFERED + said("honeybees"), TURN),
        (OFFERED + said("what is the weather like today?"), None),
        ([*OFFERED, *said("weather"), ActionExecuted("utter_weather"), *said(SENTENCE)], None),
        ([ActiveLoop("booking_form"), *said("quiz me")], None),
    ],
)
def test_outside_a_quiz_it_takes_only_a_request_or_a_text_it_asked_for(events, action):
    assert predicted(events) == action


def test_an_action_with_no_record_has_failed():
    replied = [*asking(), *said("mice"), ActionExecuted(TURN)]
    assert predicted([*replied, SlotSet("cqg_turn", {"v": 1})]) == "action_listen"
    busy = BotUttered("Busy.", metadata={"utter_action": "utter_cqg_busy"})
    assert predicted([*replied, busy]) == "action_listen"
    assert predicted(replied) == "utter_cqg_failed_in_quiz"
    assert predicted([*replied, ActionExecuted("utter_cqg_failed_in_quiz")]) == "action_listen"


def test_a_text_can_be_sent_again_after_a_failure():
    failed = [*OFFERED, *said(SENTENCE), ActionExecuted(TURN)]
    assert predicted(failed) == "utter_cqg_failed"
    again = [*failed, ActionExecuted("utter_cqg_failed"), *said(SENTENCE)]
    assert predicted(again) == TURN
