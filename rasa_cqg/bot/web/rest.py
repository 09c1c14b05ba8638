"""Rasa's REST channel, at the same address and with the same shapes, made safe beside the page."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.core.channels.rest import RestInput
from rasa.shared.constants import DEFAULT_SENDER_ID
from sanic import Blueprint, HTTPResponse, Request

from rasa_cqg.bot.names import TEXT_INTENT
from rasa_cqg.bot.web.bodies import Intake, json_object, text_field
from rasa_cqg.bot.web.conversation import held, parsed_as
from rasa_cqg.bot.web.keys import is_web_conversation
from rasa_cqg.bot.web.refusals import Refusal, as_refusals
from rasa_cqg.passages.limits import MAX_MARKUP_BYTES, check_length

# NLU runs on the event loop, where a longer message would hold up every conversation.
_MAX_NLU_CHARACTERS = 10_000


class RestChannel(RestInput):
    """Keeps out of the page's conversations, logs no message, and replies only once saved."""

    def __init__(self) -> None:
        self._intake = Intake("The message", MAX_MARKUP_BYTES)

    def blueprint(self, on_new_message: Callable[..., Any]) -> Blueprint:
        routes = Blueprint("cqg_rest")

        async def health(request: Request) -> HTTPResponse:
            return HTTPResponse(json.dumps({"status": "ok"}), content_type="application/json")

        async def receive(request: Request) -> HTTPResponse:
            status, replies = await self._replies(request)
            if request.args.get("stream", "").lower() == "true":
                lines = "".join(json.dumps(reply) + "\n" for reply in replies)
                return HTTPResponse(lines, status, content_type="text/event-stream")
            return HTTPResponse(json.dumps(replies), status, content_type="application/json")

        routes.add_route(health, "/")
        routes.add_route(receive, "/webhook", methods=["POST"], stream=True)
        return routes

    async def _replies(self, request: Request) -> tuple[int, list[dict[str, Any]]]:
        """A refusal is a reply too, so that a client that only shows replies is not silent."""
        try:
            with as_refusals():
                take_turn = partial(_take_turn, request.app.ctx.agent)
                return HTTPStatus.OK.value, await self._intake.handle(request, take_turn)
        except Refusal as refusal:
            return refusal.status.value, [{"text": str(refusal)}]


async def _take_turn(agent: Agent, body: bytes) -> list[dict[str, Any]]:
    is_small = len(body) <= _MAX_NLU_CHARACTERS
    message = _message(body) if is_small else await asyncio.to_thread(_message, body)
    if is_web_conversation(message.sender_id):
        raise Refusal(HTTPStatus.FORBIDDEN, "That sender id is reserved for the web page.")
    async with held(agent, message.sender_id or DEFAULT_SENDER_ID) as conversation:
        await conversation.play(message)
        await conversation.save()
    return list(message.output_channel.messages)


def _message(body: bytes) -> UserMessage:
    fields = json_object(body)
    text, metadata = text_field(fields, "message", MAX_MARKUP_BYTES), fields.get("metadata")
    check_length(text)
    if not isinstance(metadata, dict | None):
        raise Refusal(HTTPStatus.BAD_REQUEST, '"metadata" must be a JSON object.')
    is_for_nlu = len(text) <= _MAX_NLU_CHARACTERS
    return UserMessage(
        text,
        CollectingOutputChannel(),
        fields.get("sender"),
        parse_data=None if is_for_nlu else parsed_as(TEXT_INTENT),
        input_channel=text_field(fields, "input_channel", 255) or RestChannel.name(),
        metadata=metadata,
    )
