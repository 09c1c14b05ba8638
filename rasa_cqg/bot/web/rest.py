"""Rasa's REST channel, at the same address and with the same shapes, and with turn ids."""

import asyncio
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.channels.rest import RestInput
from rasa.shared.constants import DEFAULT_SENDER_ID
from rasa.shared.core.constants import IS_EXTERNAL
from rasa.shared.core.events import BotUttered, Event, UserUttered
from sanic import Blueprint, HTTPResponse, Request

from rasa_cqg.bot.names import TEXT_INTENT
from rasa_cqg.bot.serving.conversation import Conversation, parsed_as
from rasa_cqg.bot.serving.holding import held
from rasa_cqg.bot.serving.refusals import ActionFailed, MovedOn, Refusal, as_refusals
from rasa_cqg.bot.web.bodies import Intake, encodable, json_object, text_field
from rasa_cqg.bot.web.keys import is_web_conversation
from rasa_cqg.bot.web.routes import as_json, new_routes
from rasa_cqg.passages.limits import MAX_MARKUP_BYTES, check_length, check_size

# NLU runs on the event loop, where a longer message would hold up every conversation.
_MAX_NLU_CHARACTERS = 10_000
# The sender and the metadata travel with every later turn of the conversation.
_MAX_ENVELOPE_BYTES = 10**6
_TURN_ID = re.compile(r"[!-~]{1,64}")


class _Sent(NamedTuple):
    message: UserMessage
    has_id: bool
    after: str | None


class _Answer(NamedTuple):
    replies: list[dict[str, Any]]
    status: HTTPStatus = HTTPStatus.OK
    turn: str = ""
    """The turn that the replies are of."""


class RestChannel(RestInput):
    """Keeps out of the page's conversations, logs no message, and replies only once saved."""

    def __init__(self) -> None:
        self._intake = Intake("The message", MAX_MARKUP_BYTES)

    def blueprint(self, on_new_message: Callable[..., Any]) -> Blueprint:
        routes = new_routes("cqg_rest")

        async def health(request: Request) -> HTTPResponse:
            return as_json({"status": "ok"})

        async def receive(request: Request) -> HTTPResponse:
            replies, status, turn = await self._answer(request)
            if request.args.get("stream", "").lower() == "true":
                lines = "".join(json.dumps(reply) + "\n" for reply in replies)
                response = HTTPResponse(lines, status.value, content_type="text/event-stream")
            else:
                response = as_json(replies, status)
            # Another channel may have made the id, and a header cannot hold just anything.
            if _TURN_ID.fullmatch(turn):
                response.headers.update({"X-Turn": turn, "Access-Control-Expose-Headers": "X-Turn"})
            return response

        routes.add_route(health, "/")
        routes.add_route(receive, "/webhook", methods=["POST"], stream=True)
        return routes

    async def _answer(self, request: Request) -> _Answer:
        """A refusal is a reply too, so that a client that only shows replies is not silent."""
        agent = request.app.ctx.agent
        try:
            with as_refusals():
                return await self._intake.handle(request, partial(_take_turn, agent))
        except Refusal as refusal:
            return _Answer([{"text": refusal.worded(agent)}], refusal.status)


async def _take_turn(agent: Agent, body: bytes) -> _Answer:
    is_small = len(body) <= _MAX_NLU_CHARACTERS
    message, has_id, after = _sent(body) if is_small else await asyncio.to_thread(_sent, body)
    if is_web_conversation(message.sender_id):
        raise Refusal(HTTPStatus.FORBIDDEN, "That sender id is reserved for the web page.")
    async with held(agent, message.sender_id) as conversation:
        try:
            if not (has_id and await conversation.is_repeat(message)):
                await conversation.expect(after)
                await conversation.play(message)
                await conversation.save()
        except MovedOn as refusal:
            replies, _, turn = await _stored_answer(conversation, await conversation.last_turn())
            return _Answer([{"text": refusal.worded(agent)}, *replies], refusal.status, turn)
        except ActionFailed:
            if has_id:
                raise
            # To a client of Rasa's own channel, the apology is a reply like any other.
            return _Answer(message.output_channel.messages)
        if has_id:
            return await _stored_answer(conversation, message.message_id)
    return _Answer(message.output_channel.messages, turn=message.message_id)


async def _stored_answer(conversation: Conversation, turn: str) -> _Answer:
    output = CollectingOutputChannel()
    for said in _replies_to(turn, await conversation.history()):
        await output.send_response(conversation.id, said.message())
    return _Answer(output.messages, turn=turn)


def _replies_to(turn: str, events: Sequence[Event]) -> list[BotUttered]:
    replies: list[BotUttered] = []
    current, met = None, {None}
    for event in events:
        # An action may say a message again, or make one up. Neither begins a turn.
        if isinstance(event, UserUttered):
            if event.message_id not in met or event.metadata.get(IS_EXTERNAL):
                current = event.message_id
            met.add(event.message_id)
        elif isinstance(event, BotUttered) and current == turn:
            replies.append(event)
    return replies


def _sent(body: bytes) -> _Sent:
    fields = json_object(body)
    text, metadata = text_field(fields, "message", MAX_MARKUP_BYTES), fields.get("metadata")
    check_length(text)
    if not isinstance(metadata, dict | None):
        raise Refusal(HTTPStatus.BAD_REQUEST, '"metadata" must be a JSON object.')
    sender = fields.get("sender")
    check_size(len(json.dumps([sender, metadata])), _MAX_ENVELOPE_BYTES, "The metadata")
    turn, after = _turn_id(fields, "turn"), _turn_id(fields, "after")
    is_for_nlu = len(text) <= _MAX_NLU_CHARACTERS
    message = UserMessage(
        text,
        CollectingOutputChannel(),
        DEFAULT_SENDER_ID if sender in (None, "") else encodable(str(sender)),
        parse_data=None if is_for_nlu else parsed_as(TEXT_INTENT),
        input_channel=text_field(fields, "input_channel", 255) or RestChannel.name(),
        message_id=turn,
        metadata=metadata,
    )
    return _Sent(message, turn is not None, after)


def _turn_id(fields: dict[str, Any], name: str) -> str | None:
    value = fields.get(name)
    if value is not None and not (isinstance(value, str) and _TURN_ID.fullmatch(value)):
        message = f'"{name}" must be 1 to 64 ASCII characters, without spaces.'
        raise Refusal(HTTPStatus.BAD_REQUEST, message)
    return value
