"""A learner at each channel. Both return the last thing that the bot said."""

import http.client
import json
import re
from contextlib import closing
from typing import Any
from urllib.parse import quote, urlsplit
from uuid import uuid4

from rasa_cqg.cli.servers import Bot
from rasa_cqg.errors import CqgError


def question_number(said: str) -> int | None:
    found = re.match(r"Question (\d+)", said)
    return int(found[1]) if found else None


class RestLearner:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._sender = bot, uuid4().hex

    def start(self, text: str, length: int) -> str:
        return self.say(f"Ask me {length} questions on this text:\n{text}")

    def say(self, message: str) -> str:
        return "".join(self._bot.send(self._sender, message)[-1:])


class WebLearner:
    """Makes the page's requests."""

    def __init__(self, bot: Bot) -> None:
        self._host, self._key, self._last_turn = urlsplit(bot.page_url).netloc, "", ""
        self._key = self._post("conversation", "")["key"]

    def start(self, text: str, length: int) -> str:
        choice = quote(json.dumps({"turn": uuid4().hex, "length": length}))
        return self._last_line(self._post("start", text, {"X-Quiz": choice}))

    def say(self, message: str) -> str:
        body = json.dumps({"text": message, "turn": uuid4().hex, "after": self._last_turn})
        return self._last_line(self._post("reply", body))

    def _last_line(self, view: dict[str, Any]) -> str:
        self._last_turn = view["turn"]
        return str(view["quiz"]["lines"][-1]["text"])

    def _post(self, path: str, body: str, headers: dict[str, str] | None = None) -> dict[str, Any]:
        with closing(http.client.HTTPConnection(self._host)) as connection:
            headers = {"X-Quiz-Key": self._key, **(headers or {})}
            connection.request("POST", f"/webhooks/web/api/{path}", body.encode(), headers)
            response = connection.getresponse()
            if response.status >= http.HTTPStatus.BAD_REQUEST:
                raise CqgError(f"The page's {path} request got status {response.status}.")
            return dict(json.load(response))


Learner = RestLearner | WebLearner
