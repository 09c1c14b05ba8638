"""The policy: which action, if any, a message calls for. It calls no model."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rasa.core.constants import POLICY_PRIORITY, RULE_POLICY_PRIORITY
from rasa.core.policies.policy import Policy, PolicyPrediction
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.constants import ACTION_LISTEN_NAME, IS_EXTERNAL
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException

from rasa_cqg.bot import names
from rasa_cqg.bot.stored import PASSAGE_SLOT, TURN_SLOT, StoredFormatError, state_from
from rasa_cqg.tutoring.grading import is_right
from rasa_cqg.tutoring.messages import chosen_name, command_in, looks_like_text, request_in
from rasa_cqg.tutoring.state import State


@DefaultV1Recipe.register(
    DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True
)
class QuizPolicy(Policy):
    """Leads the conversation while a question is open, and otherwise leaves it to the host bot."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {POLICY_PRIORITY: RULE_POLICY_PRIORITY + 1}

    def train(
        self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any
    ) -> Resource:
        """There is nothing to learn, but a gap in the domain is better found now than in a turn."""
        needed = {*names.ACTIONS, *names.FAILURE_RESPONSES, PASSAGE_SLOT, TURN_SLOT}
        missing = needed - {*domain.action_names_or_texts, *(slot.name for slot in domain.slots)}
        if missing:
            raise InvalidConfigException(
                f"QuizPolicy needs these in the domain: {', '.join(sorted(missing))}."
            )
        return self._resource

    def predict_action_probabilities(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        rule_only_data: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> PolicyPrediction:
        probabilities = self._default_predictions(domain)
        if action := next_action(tracker):
            probabilities[domain.index_for_action(action)] = 1.0
        return self._prediction(probabilities)


def tracker_state(events: Sequence[Event]) -> State:
    return state_from((event.key, event.value) for event in events if isinstance(event, SlotSet))


def next_action(tracker: DialogueStateTracker) -> str | None:
    """None leaves the choice to the other policies."""
    last_action, events = tracker.latest_action_name, tracker.applied_events()
    # Without this, RulePolicy's fallback would run and revert the turn.
    if last_action in names.FAILURE_RESPONSES or (last_action in names.ACTIONS and _ran(events)):
        return str(ACTION_LISTEN_NAME)
    message = tracker.latest_message
    if last_action not in {ACTION_LISTEN_NAME, *names.ACTIONS} or not message:
        return None
    if last_action == ACTION_LISTEN_NAME and _names_an_intent(message):
        return names.START_ACTION if message.intent_name == names.START_INTENT else None
    try:
        state = tracker_state(events)
    except StoredFormatError:
        return names.FAILED_RESPONSE
    if last_action in names.ACTIONS:
        return names.FAILED_IN_QUIZ_RESPONSE if state.open_question else names.FAILED_RESPONSE
    if state.open_question:
        return _in_quiz(state, message.text or "")
    if tracker.active_loop_name:
        return None
    return _outside_quiz(state.offered if _spoke_last(events) else None, message)


def _in_quiz(state: State, text: str) -> str:
    command, is_request = command_in(text), request_in(text) is not None
    if not (command or is_request):
        return names.REPLY_ACTION
    if (
        state.quiz
        and state.open_question
        and is_right(text, state.open_question, state.quiz.passage)
    ):
        return names.REPLY_ACTION
    return names.COMMAND_ACTIONS[command] if command else names.START_ACTION


def _outside_quiz(offered: tuple[str, ...] | None, message: UserUttered) -> str | None:
    text, intent = message.text or "", message.intent_name
    if intent == names.START_INTENT or request_in(text) is not None:
        return names.START_ACTION
    if offered is None:
        return None
    # The bot asked for a text. It takes what looks like one, and what the host has no intent for.
    is_unclaimed = intent in {None, DEFAULT_NLU_FALLBACK_INTENT_NAME}
    if is_unclaimed or looks_like_text(text) or chosen_name(text, offered, list(offered)):
        return names.START_ACTION
    return None


def _names_an_intent(message: UserUttered) -> bool:
    """`/restart`, a button's payload or a reminder: never a reply."""
    is_typed = (message.text or "").startswith(f"/{message.intent_name}")
    return is_typed or bool(message.metadata.get(IS_EXTERNAL))


def _ran(events: list[Event]) -> bool:
    """Rasa logs a failed action as executed, so only its record shows that it ran."""
    since_action = takewhile(lambda event: not isinstance(event, ActionExecuted), reversed(events))
    return any(isinstance(event, SlotSet) and event.key == TURN_SLOT for event in since_action)


def _spoke_last(events: list[Event]) -> bool:
    """Once the host bot has taken a turn, the next message is no longer an answer to us."""
    actions = (event.action_name for event in reversed(events) if isinstance(event, ActionExecuted))
    spoken = next((name for name in actions if name != ACTION_LISTEN_NAME), None)
    return spoken in names.ACTIONS | names.FAILURE_RESPONSES
