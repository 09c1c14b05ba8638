"""Receiving a request's body within limits, and checking its fields."""

import json
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, TypeVar

from sanic import Request

from rasa_cqg.bot.serving.refusals import Refusal, to_the_end
from rasa_cqg.bot.workers import BusyError

_Result = TypeVar("_Result")

# A body this small is let in however many large ones fill the room.
SMALL_BYTES = 20_000
_LARGEST_AT_ONCE = 8


class Intake:
    """Bounds each body, and all that are in memory together. Its routes need `stream=True`."""

    def __init__(self, what: str, limit: int) -> None:
        self._what, self._limit, self._room = what, limit, _LARGEST_AT_ONCE * limit

    async def handle(
        self, request: Request, work: Callable[[bytes], Awaitable[_Result]]
    ) -> _Result:
        """Once the body has arrived, the work on it is finished whether or not the client stays."""

        async def holding(body: bytes) -> _Result:
            self._room -= len(body)
            try:
                return await work(body)
            finally:
                self._room += len(body)

        return await to_the_end(holding(await self._receive(request)))

    async def _receive(self, request: Request) -> bytes:
        self._check(int(request.headers.get("content-length", 0)))
        stream: Any = request.stream
        body = bytearray()
        try:
            while chunk := await stream.read():
                body += chunk
                self._room -= len(chunk)
                self._check(len(body))
            return bytes(body)
        finally:
            self._room += len(body)

    def _check(self, size: int) -> None:
        if size > self._limit:
            limit = f"{self._limit / 10**6:g} MB"
            message = f"{self._what} is larger than the limit of {limit}."
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        if self._room < 0 and size > SMALL_BYTES:
            raise BusyError


def json_object(content: bytes | str) -> dict[str, Any]:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(HTTPStatus.BAD_REQUEST, "The request must hold a JSON object.")
    return fields


def text_field(fields: dict[str, Any], name: str, longest: int) -> str:
    """Empty if it is missing."""
    value = fields.get(name)
    if value is not None and not (isinstance(value, str) and len(value) <= longest):
        message = f'"{name}" must be text of at most {longest:,} characters.'
        raise Refusal(HTTPStatus.BAD_REQUEST, message)
    return encodable(value or "")


def encodable(text: str) -> str:
    """JSON can carry half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
