"""The page's own files, and the rules that keep other sites away from it."""

from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from sanic import HTTPResponse, Request

from rasa_cqg.bot.serving.refusals import Refusal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_FILES = {
    path.name: path
    for path in (Path(__file__).parent / "static").iterdir()
    if path.suffix in _TYPES
}


def static_file(name: str) -> HTTPResponse:
    """`name` is looked up, and never becomes part of a path."""
    if not (path := _FILES.get(name)):
        raise Refusal(HTTPStatus.NOT_FOUND, "There is no such file.")
    return HTTPResponse(path.read_bytes(), content_type=f"{_TYPES[path.suffix]}; charset=utf-8")


def check_same_origin(request: Request) -> None:
    """Browsers set both headers themselves, but send the first only to https and localhost."""
    if site := request.headers.get("sec-fetch-site"):
        is_ours = site == "same-origin"
    else:
        origin = request.headers.get("origin")
        is_ours = origin is None or urlsplit(origin).netloc == request.headers.get("host")
    if not is_ours:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only the quiz's own page may send this request.")
