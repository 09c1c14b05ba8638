"""The policy: whether a message is the quiz's or the host bot's. It calls no model."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from rasa.core.constants import POLICY_PRIORITY, RULE_POLICY_PRIORITY
from rasa.core.policies.policy import Policy, PolicyPrediction
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.core.constants import (
    ACTION_LISTEN_NAME,
    ACTION_RESTART_NAME,
    ACTION_SESSION_START_NAME,
    IS_EXTERNAL,
)
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException

from rasa_cqg.bot import names
from rasa_cqg.bot.events import response_name, tracker_state
from rasa_cqg.bot.logs import keep_words_out_of_rasas_log
from rasa_cqg.bot.serving.other_channels import guard_other_channels
from rasa_cqg.bot.stored import PASSAGE_SLOT, TURN_SLOT, StoredFormatError
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.messages import chosen_name, looks_like_text
from rasa_cqg.tutoring.moves import Command, Request
from rasa_cqg.tutoring.quiz_requests import asks_for_a_quiz
from rasa_cqg.tutoring.state import State

# What the summary invites. Words such as "stop" and "help" are the host bot's again.
_AFTER_A_ROUND = frozenset(
    {
        Command.GO_ON,
        Command.REVIEW,
        Command.WHY,
        Command.SCORE,
        Command.SHOW_TEXT,
        Command.I_WAS_RIGHT,
        Command.BAD_QUESTION,
        Command.BAD_OPEN_QUESTION,
        Command.BAD_LAST_QUESTION,
    }
)


@DefaultV1Recipe.register(
    DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True
)
class QuizPolicy(Policy):
    """Leads the conversation while a question is open, and otherwise leaves it to the host bot."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {POLICY_PRIORITY: RULE_POLICY_PRIORITY + 1}

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "QuizPolicy":
        """The one place where every server of a bot with the quiz runs our code."""
        guard_other_channels()
        keep_words_out_of_rasas_log()
        policy: QuizPolicy = super().load(config, model_storage, resource, execution_context)
        return policy

    def train(
        self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any
    ) -> Resource:
        """There is nothing to learn, but a gap in the domain is better found now than in a turn."""
        needed = {names.TURN_ACTION, *names.FAILURE_RESPONSES, PASSAGE_SLOT, TURN_SLOT}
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


def next_action(tracker: DialogueStateTracker) -> str | None:
    """None leaves the choice to the other policies."""
    last_action, events = tracker.latest_action_name, tracker.applied_events()
    message = tracker.latest_message
    if last_action == names.TURN_ACTION and _typed_intent(message) == names.RESTART_INTENT:
        return str(ACTION_RESTART_NAME)
    # Without this, RulePolicy's fallback would run and revert the turn.
    if last_action in names.FAILURE_RESPONSES or (
        last_action == names.TURN_ACTION and _has_answered(events)
    ):
        return str(ACTION_LISTEN_NAME)
    if last_action not in {ACTION_LISTEN_NAME, names.TURN_ACTION} or not message:
        return None
    try:
        state = tracker_state(events)
    except StoredFormatError:
        return None if _typed_intent(message) else names.FAILED_RESPONSE
    if last_action == names.TURN_ACTION:
        return names.FAILED_IN_QUIZ_RESPONSE if state.open_question else names.FAILED_RESPONSE
    return names.TURN_ACTION if _is_ours(message, state, tracker) else None


def _is_ours(message: UserUttered, state: State, tracker: DialogueStateTracker) -> bool:
    if message.metadata.get(IS_EXTERNAL) or _typed_intent(message):
        return _is_our_intent(message.intent_name, state, tracker)
    if state.open_question:
        return True
    if tracker.active_loop_name:
        return False
    text, intent = message.text or "", message.intent_name
    if intent == names.START_INTENT or asks_for_a_quiz(text):
        return True
    if state.offered is None or not _spoke_last(tracker.events):
        return False
    # The bot asked for a text. It takes what looks like one, and what the host has no intent for.
    if intent in {None, DEFAULT_NLU_FALLBACK_INTENT_NAME} or looks_like_text(text):
        return True
    move = move_in(text, state)
    is_invited = isinstance(move, Request) or (state.quiz is not None and move in _AFTER_A_ROUND)
    return is_invited or chosen_name(text, state.offered, list(state.offered)) is not None


def _is_our_intent(intent: str | None, state: State, tracker: DialogueStateTracker) -> bool:
    """`/restart`, a button's payload or a reminder is never a reply, but some touch the score."""
    if intent == names.BACK_INTENT:
        # Rasa's own would undo our last turn or, in a new session, everything carried over.
        is_at_risk = state.open_question is not None or _spoke_last(tracker.applied_events())
        return state.quiz is not None and is_at_risk
    if intent == names.RESTART_INTENT:
        return state.quiz is not None
    if intent == names.SESSION_INTENT:
        return state.open_question is not None
    return intent == names.START_INTENT


def _typed_intent(message: UserUttered | None) -> str | None:
    intent: str | None = message.intent_name if message else None
    return intent if message and names.is_typed_intent(message.text or "", intent) else None


def _has_answered(events: list[Event]) -> bool:
    """Rasa logs a failed action as executed, so only a record or a "busy" shows that it ran."""
    since_action = takewhile(lambda event: not isinstance(event, ActionExecuted), reversed(events))
    return any(
        (isinstance(event, SlotSet) and event.key == TURN_SLOT)
        or (isinstance(event, BotUttered) and response_name(event) == names.BUSY_RESPONSE)
        for event in since_action
    )


def _spoke_last(events: Sequence[Event]) -> bool:
    """Once the host bot has taken a turn, the next message is no longer an answer to us."""
    actions = (event.action_name for event in reversed(events) if isinstance(event, ActionExecuted))
    silent = {ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME}
    spoken = next((name for name in actions if name not in silent), names.TURN_ACTION)
    return spoken == names.TURN_ACTION or spoken in names.FAILURE_RESPONSES
