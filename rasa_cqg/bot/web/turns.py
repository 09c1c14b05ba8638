"""The page's turns. Each is applied at most once, and only to the state that its sender saw."""

from http import HTTPStatus

from rasa.core.channels.channel import UserMessage
from rasa.shared.core.events import SlotSet

from rasa_cqg.bot import names
from rasa_cqg.bot.events import tracker_state
from rasa_cqg.bot.serving.conversation import Conversation, parsed_as
from rasa_cqg.bot.serving.refusals import Refusal
from rasa_cqg.bot.stored import slots_for
from rasa_cqg.bot.web.opening import Opening
from rasa_cqg.bot.web.results import LEARNER_FIELD
from rasa_cqg.bot.web.transcript import turns_in
from rasa_cqg.errors import TextError

CHANNEL_NAME = "web"


async def start_quiz(conversation: Conversation, opening: Opening, turn: str) -> None:
    """A text that gives no quiz is not stored."""
    metadata = {LEARNER_FIELD: opening.learner} if opening.learner else None
    message = _message(conversation, opening.message, turn, metadata)
    if await conversation.is_repeat(message):
        return
    await conversation.expect("")
    offer = [SlotSet(name, value) for name, value in slots_for(opening.record)]
    await conversation.play(message, offer)
    if not tracker_state(conversation.events).quiz:
        raise TextError(turns_in(conversation.events)[-1].replies[0].text)
    await conversation.save()


async def reply(conversation: Conversation, text: str, turn: str, *, after: str) -> None:
    message = _message(conversation, text, turn)
    if not await conversation.is_repeat(message):
        await conversation.expect(after)
        await conversation.play(message)
        await conversation.save()


def _message(
    conversation: Conversation, text: str, turn: str, metadata: dict[str, str] | None = None
) -> UserMessage:
    if not turn:
        raise Refusal(HTTPStatus.BAD_REQUEST, 'Each message needs a "turn" id.')
    # The page is for the quiz alone. With this intent the policy takes every message, the action
    # reads its words, and no typed `/intent` reaches the rest of the bot.
    return UserMessage(
        text,
        sender_id=conversation.id,
        parse_data=parsed_as(names.START_INTENT),
        input_channel=CHANNEL_NAME,
        message_id=turn,
        metadata=metadata,
    )
