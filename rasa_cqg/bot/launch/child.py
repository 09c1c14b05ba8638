"""A server's side of the link to the command that started it."""

import gc
import json
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

from rasa_cqg.errors import CqgError


class Parent:
    """Arguments: the descriptors of the link and of a listening socket, then options as JSON."""

    def __init__(self) -> None:
        link, listener, options = sys.argv[1:]
        self._link = socket.socket(fileno=int(link))
        self._listener = socket.socket(fileno=int(listener))
        self.options: dict[str, Any] = json.loads(options)
        threading.Thread(target=self._die_with_parent, daemon=True).start()

    @property
    def is_for_a_terminal(self) -> bool:
        """So it has one learner."""
        return bool(self.options["resume_prefix"])

    def report(self, **message: Any) -> None:
        """`note` is shown to the user; `ready` or `error` ends the wait for this server."""
        self._link.sendall(json.dumps(message).encode() + b"\n")

    def run(self, app: Any) -> None:
        # Or every few turns would wait while the collector walks all that was imported and loaded.
        gc.freeze()
        # Sanic's own backlog of 100 would drop the connections of a crowd, without a word.
        app.run(sock=self._listener, access_log=False, backlog=socket.SOMAXCONN)

    def _die_with_parent(self) -> None:
        # The link closes even when the parent is killed outright. The group holds any converter.
        try:
            self._link.recv(1)
        finally:
            os.killpg(0, signal.SIGKILL)


def run_child(serve: Callable[[Parent], None]) -> None:
    parent = Parent()
    try:
        serve(parent)
    except CqgError as error:
        parent.report(error=str(error))
    except Exception as error:
        traceback.print_exc()
        parent.report(error=f"{type(error).__name__}: {error}")
