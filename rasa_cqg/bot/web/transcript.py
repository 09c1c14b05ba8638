"""The conversation so far, as the page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rasa.shared.core.events import BotUttered, Event, SlotSet, UserUttered

from rasa_cqg.bot import names
from rasa_cqg.bot.events import response_name
from rasa_cqg.bot.stored import TURN_SLOT

# The page has the text in a pane of its own.
_THE_TEXT = frozenset({"text", "part_of_text"})
# Its summary and its buttons say these.
_AFTER_A_SCORE = frozenset(
    {"reread", "reread_more", "what_next", "what_next_or_review", "only_review"}
    | {"offer", "more_texts", "ask_for_text"}
)


class Said(NamedTuple):
    response: str
    """Its name in the domain, without the prefix."""
    text: str


@dataclass
class Turn:
    id: str
    message: str
    replies: list[Said] = field(default_factory=list)
    record: dict[str, Any] = field(default_factory=dict)

    @property
    def begins_a_text(self) -> bool:
        return "start" in self.record and not self.record["start"]["same_text"]


def turns_in(events: Sequence[Event]) -> list[Turn]:
    turns: list[Turn] = []
    for event in events:
        if isinstance(event, UserUttered):
            turns.append(Turn(event.message_id or "", event.text or ""))
        elif turns and isinstance(event, BotUttered) and event.text:
            response = response_name(event).removeprefix(names.RESPONSE_PREFIX)
            turns[-1].replies.append(Said(response, event.text))
        elif turns and isinstance(event, SlotSet) and event.key == TURN_SLOT:
            turns[-1].record = event.value or {}
    return turns


def lines(turns: Sequence[Turn], *, is_review_open: bool) -> list[dict[str, str]]:
    """From the start of the latest text. A review hides what came before it, with its answer."""
    firsts = (
        index
        for index, turn in enumerate(turns)
        if turn.begins_a_text or (is_review_open and "review" in turn.record)
    )
    return [line for turn in turns[max(firsts, default=0) :] for line in _lines(turn)]


def _lines(turn: Turn) -> list[dict[str, str]]:
    has_score = any(said.response == "score" for said in turn.replies)
    left_out = _THE_TEXT if turn.begins_a_text else _AFTER_A_SCORE if has_score else frozenset()
    spoken = [] if turn.begins_a_text else [Said("learner", turn.message)]
    spoken += [said for said in turn.replies if said.response not in left_out]
    return [
        {"id": f"{turn.id}/{number}", "kind": kind, "text": "" if kind in _THE_TEXT else text}
        for number, (kind, text) in enumerate(spoken)
    ]
