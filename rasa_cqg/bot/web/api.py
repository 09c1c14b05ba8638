"""What the page can ask of the server. docs/web.md lists the requests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from urllib.parse import unquote

from sanic import HTTPResponse, Request

from rasa_cqg.bot.events import tracker_state
from rasa_cqg.bot.serving.conversation import Conversation
from rasa_cqg.bot.serving.holding import held
from rasa_cqg.bot.serving.refusals import Refusal
from rasa_cqg.bot.web import keys, turns
from rasa_cqg.bot.web.bodies import SMALL_BYTES, Intake, json_object, text_field
from rasa_cqg.bot.web.opening import library_names, opening_for
from rasa_cqg.bot.web.results import result_rows, results_csv
from rasa_cqg.bot.web.routes import as_json
from rasa_cqg.bot.web.view import quiz_view, text_id
from rasa_cqg.passages.files import FORMATS

_MAX_REPLY_CHARACTERS = 2_000
_MAX_TURN_CHARACTERS = 64


class Api:
    def __init__(self, max_upload_bytes: int) -> None:
        self._max_upload_bytes = max_upload_bytes
        self._uploads = Intake("The text or file", max_upload_bytes)
        self._messages = Intake("The message", SMALL_BYTES)

    async def choices(self, request: Request) -> HTTPResponse:
        return as_json(
            {
                "library": await library_names(),
                "suffixes": list(FORMATS),
                "max_upload_bytes": self._max_upload_bytes,
            }
        )

    async def create(self, request: Request) -> HTTPResponse:
        """The key comes before the text, so that a lost response leaves no text without one."""

        async def issue_key(_: bytes) -> HTTPResponse:
            key = keys.new_key()
            async with held(request.app.ctx.agent, keys.conversation_id(key)) as conversation:
                await conversation.begin()
                await conversation.save()
            return as_json({"key": key}, HTTPStatus.CREATED)

        return await self._messages.handle(request, issue_key)

    async def show(self, request: Request) -> HTTPResponse:
        async with _opened(request) as conversation:
            return await _view(conversation)

    async def delete(self, request: Request) -> HTTPResponse:
        async def remove(_: bytes) -> HTTPResponse:
            async with _opened(request) as conversation:
                await conversation.store.erase(conversation.id)
            return as_json({})

        return await self._messages.handle(request, remove)

    async def start(self, request: Request) -> HTTPResponse:
        # In a header, since the body is the file and a proxy would log a query.
        choice = json_object(unquote(request.headers.get("x-quiz", "")))
        turn = text_field(choice, "turn", _MAX_TURN_CHARACTERS)
        async with _opened(request):
            pass  # Nothing is received for a key that is not ours.

        async def read_and_start(content: bytes) -> HTTPResponse:
            opening = await opening_for(choice, content)
            async with _opened(request) as conversation:
                await turns.start_quiz(conversation, opening, turn)
                return await _view(conversation)

        return await self._uploads.handle(request, read_and_start)

    async def reply(self, request: Request) -> HTTPResponse:
        async def take_turn(body: bytes) -> HTTPResponse:
            fields = json_object(body)
            text = text_field(fields, "text", _MAX_REPLY_CHARACTERS)
            turn, after = (text_field(fields, n, _MAX_TURN_CHARACTERS) for n in ("turn", "after"))
            async with _opened(request) as conversation:
                await turns.reply(conversation, text, turn, after=after)
                return await _view(conversation)

        return await self._messages.handle(request, take_turn)

    async def text(self, request: Request) -> HTTPResponse:
        async with _opened(request) as conversation:
            quiz = tracker_state(conversation.events).quiz
        if not quiz:
            raise Refusal(HTTPStatus.NOT_FOUND, "This conversation has no text.")
        return as_json({"text_id": text_id(quiz.passage), "text": quiz.passage.text})

    async def results(self, request: Request) -> HTTPResponse:
        async with _opened(request) as conversation:
            events = await conversation.history()
        rows = result_rows(conversation.id, events, for_learner=True)
        return HTTPResponse(results_csv(rows), content_type="text/csv; charset=utf-8")


async def _view(conversation: Conversation) -> HTTPResponse:
    turn = await conversation.last_turn()
    return as_json({"turn": turn, "quiz": quiz_view(conversation.events)})


@asynccontextmanager
async def _opened(request: Request) -> AsyncIterator[Conversation]:
    """Only a key that this server issued has a stored conversation."""
    # Not Authorization, which a proxy in front may need for its own login.
    sender = keys.conversation_id(request.headers.get("x-quiz-key", ""))
    async with held(request.app.ctx.agent, sender) as conversation:
        if not conversation.is_stored:
            raise Refusal(HTTPStatus.NOT_FOUND, "That quiz is no longer on the server.")
        yield conversation
