"""Names in the domain that the policy and the action agree on."""

START_INTENT = "cqg_start"
TEXT_INTENT = "cqg_text"
# Rasa's own, which every bot has.
BACK_INTENT, RESTART_INTENT, SESSION_INTENT = "back", "restart", "session_start"

TURN_ACTION = "action_cqg_turn"
# Only the readiness check calls it, so no domain lists it.
READY_ACTION = "action_cqg_ready"

RESPONSE_PREFIX = "utter_cqg_"
FAILED_RESPONSE = f"{RESPONSE_PREFIX}failed"
FAILED_IN_QUIZ_RESPONSE = f"{RESPONSE_PREFIX}failed_in_quiz"
FAILURE_RESPONSES = frozenset({FAILED_RESPONSE, FAILED_IN_QUIZ_RESPONSE})
BUSY_RESPONSE = f"{RESPONSE_PREFIX}busy"
NOT_SAVED_RESPONSE = f"{RESPONSE_PREFIX}not_saved"
UNCONFIRMED_RESPONSE = f"{RESPONSE_PREFIX}unconfirmed"
MOVED_ON_RESPONSE = f"{RESPONSE_PREFIX}moved_on"


def is_typed_intent(text: str, intent: str | None) -> bool:
    """Whether the message named its intent, as `/restart` does, and was not classified."""
    return bool(intent) and text.lstrip().startswith(f"/{intent}")
