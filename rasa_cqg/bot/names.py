"""Names in the domain that the policy and the actions agree on."""

from rasa_cqg.tutoring.moves import Command

START_INTENT = "cqg_start"
TEXT_INTENT = "cqg_text"

GREET_ACTION = "action_cqg_greet"
START_ACTION = "action_cqg_start"
REPLY_ACTION = "action_cqg_reply"
COMMAND_ACTIONS = {command: f"action_cqg_{command.value}" for command in Command}
ACTIONS = frozenset({GREET_ACTION, START_ACTION, REPLY_ACTION, *COMMAND_ACTIONS.values()})

RESPONSE_PREFIX = "utter_cqg_"
FAILED_RESPONSE = f"{RESPONSE_PREFIX}failed"
FAILED_IN_QUIZ_RESPONSE = f"{RESPONSE_PREFIX}failed_in_quiz"
FAILURE_RESPONSES = frozenset({FAILED_RESPONSE, FAILED_IN_QUIZ_RESPONSE})
