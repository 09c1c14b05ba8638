"""What both channels' routes begin with."""

import json
from http import HTTPStatus
from typing import Any

from sanic import Blueprint, HTTPResponse, Request, Sanic

from rasa_cqg.bot.serving.readiness import readiness
from rasa_cqg.bot.workers import max_turns

# Longer than all of our own limits in a row, so that the client hears the cause from us.
_RESPONSE_SECONDS = 300


def new_routes(name: str) -> Blueprint:
    max_turns()  # A mistake in that setting stops the start, and not each turn.
    routes = Blueprint(name)
    routes.add_route(_ready, "/ready")
    routes.listener("before_server_start")(_wait_for_our_answers)
    return routes


def as_json(content: Any, status: HTTPStatus = HTTPStatus.OK) -> HTTPResponse:
    return HTTPResponse(json.dumps(content), status.value, content_type="application/json")


async def _ready(request: Request) -> HTTPResponse:
    parts = await readiness(request.app.ctx.agent)
    is_ready = all(parts.values())
    status = HTTPStatus.OK if is_ready else HTTPStatus.SERVICE_UNAVAILABLE
    return as_json({"ready": is_ready, **parts}, status)


def _wait_for_our_answers(app: Sanic, *_: object) -> None:
    app.config.RESPONSE_TIMEOUT = max(app.config.RESPONSE_TIMEOUT, _RESPONSE_SECONDS)
