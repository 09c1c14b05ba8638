"""The state in Rasa's events. Unlike the policy, this does not bring in TensorFlow."""

from collections.abc import Sequence

from rasa.shared.core.events import BotUttered, Event, SlotSet

from rasa_cqg.bot.stored import state_from
from rasa_cqg.tutoring.state import State


def tracker_state(events: Sequence[Event]) -> State:
    return state_from((event.key, event.value) for event in events if isinstance(event, SlotSet))


def response_name(said: BotUttered) -> str:
    return str(said.metadata.get("utter_action") or "")
