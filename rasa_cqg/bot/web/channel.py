"""The channel that serves the web page, at /webhooks/web/."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any

from rasa.core.channels.channel import InputChannel
from rasa.core.channels.rest import RestInput
from rasa.shared.exceptions import InvalidConfigException
from sanic import Blueprint, HTTPResponse, Request, Sanic
from sanic.response import redirect

from rasa_cqg.bot.serving.refusals import Refusal, as_refusals
from rasa_cqg.bot.web import page
from rasa_cqg.bot.web.api import Api
from rasa_cqg.bot.web.rest import RestChannel
from rasa_cqg.bot.web.routes import as_json, new_routes
from rasa_cqg.bot.web.turns import CHANNEL_NAME
from rasa_cqg.passages.limits import MAX_FILE_BYTES

_Handler = Callable[..., Coroutine[Any, Any, HTTPResponse]]
_DEFAULT_UPLOAD_MB = 100


class WebChannel(InputChannel):
    def __init__(self, max_upload_mb: int = _DEFAULT_UPLOAD_MB) -> None:
        self._api = Api(max_upload_mb * 10**6)

    @classmethod
    def name(cls) -> str:
        return CHANNEL_NAME

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "WebChannel":
        options = dict(credentials or {})
        limit, most = options.pop("max_upload_mb", _DEFAULT_UPLOAD_MB), MAX_FILE_BYTES // 10**6
        if options or type(limit) is not int or not 1 <= limit <= most:
            raise InvalidConfigException(
                f"WebChannel's only option is max_upload_mb, a whole number from 1 to {most}."
            )
        return cls(limit)

    def blueprint(self, on_new_message: Callable[..., Any]) -> Blueprint:
        routes, api = new_routes("cqg_web"), self._api
        routes.add_route(_guarded(_index), "/")
        routes.add_route(_guarded(_static), "/static/<name:str>")
        for method, path, handler in [
            ("GET", "choices", api.choices),
            ("POST", "conversation", api.create),
            ("GET", "conversation", api.show),
            ("DELETE", "conversation", api.delete),
            ("POST", "start", api.start),
            ("POST", "reply", api.reply),
            ("GET", "text", api.text),
            ("GET", "results", api.results),
        ]:
            # Streamed, so that no body is read into memory before its handler has allowed it.
            guarded = _guarded(handler, same_origin=True)
            routes.add_route(guarded, f"/api/{path}", methods=[method], stream=True)
        routes.listener("before_server_start")(check_neighbours)
        return routes


async def _index(request: Request) -> HTTPResponse:
    # The page's links are relative, so that it also works under a proxy's prefix.
    is_folder = request.path.endswith("/")
    return page.static_file("index.html") if is_folder else redirect(f"{CHANNEL_NAME}/")


async def _static(request: Request, name: str) -> HTTPResponse:
    return page.static_file(name)


def _guarded(handler: _Handler, *, same_origin: bool = False) -> _Handler:
    @wraps(handler)
    async def guarded(request: Request, **parts: str) -> HTTPResponse:
        try:
            with as_refusals():
                if same_origin:
                    page.check_same_origin(request)
                response = await handler(request, **parts)
        except Refusal as refusal:
            response = as_json({"error": refusal.worded(request.app.ctx.agent)}, refusal.status)
        response.headers.update(page.HEADERS)
        return response

    return guarded


def check_neighbours(app: Sanic, *_: object) -> None:
    if any(type(channel) is RestInput for channel in app.ctx.input_channels):
        raise InvalidConfigException(
            "Rasa's own REST channel would let anyone into the web page's conversations. In "
            f"credentials.yml, replace `rest:` with `{RestChannel.__module__}.RestChannel:`."
        )
