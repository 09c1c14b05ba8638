"""Starting Rasa and the action server together, and stopping them together."""

import http.client
import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from rasa_cqg.cli.project import find_project
from rasa_cqg.errors import CqgError

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 5005
_STOP_SECONDS = 3
_LOGS_KEPT = 20


@dataclass
class _Server:
    name: str
    process: "subprocess.Popen[bytes]"
    link: socket.SocketIO

    def fileno(self) -> int:
        return self.link.fileno()


@dataclass
class Bot:
    project: Path
    rest_url: str
    log: Path
    _servers: list[_Server]
    quizzes: list[dict[str, Any]] = field(default_factory=list)
    """The recent quizzes under `resume_prefix`."""
    has_page: bool = False

    @property
    def page_url(self) -> str:
        """On every interface, the machine's name is what another machine can open."""
        url = urlsplit(self.rest_url)
        is_everywhere = url.hostname in {"0.0.0.0", "::"}
        return f"http://{f'{socket.gethostname()}:{url.port}' if is_everywhere else url.netloc}/"

    def send(self, conversation: str, message: str) -> list[str]:
        # Not urllib, which would send the learner's text through any proxy in the environment.
        url = urlsplit(self.rest_url)
        try:
            with closing(http.client.HTTPConnection(url.netloc)) as connection:
                body = json.dumps({"sender": conversation, "message": message})
                connection.request("POST", url.path, body, {"Content-Type": "application/json"})
                replies = json.load(connection.getresponse())
            return [reply["text"] for reply in replies if "text" in reply]
        except (OSError, ValueError, http.client.HTTPException):
            raise CqgError(
                f"Rasa stopped answering. Start again to resume. Its log is {self.log}."
            ) from None

    def wait(self) -> None:
        """Blocks while both servers run, and raises when one stops."""
        while True:
            self._next_report(self._servers)

    def _wait_until_ready(self) -> None:
        starting = list(self._servers)
        while starting:
            server, report = self._next_report(self._servers)
            if "ready" in report:
                starting.remove(server)
                self.quizzes += report["ready"].get("quizzes", [])
                self.has_page |= report["ready"].get("has_page", False)

    def _next_report(self, servers: list[_Server]) -> tuple[_Server, dict[str, Any]]:
        server = select.select(servers, [], [])[0][0]
        if not (line := server.link.readline()):
            status = server.process.wait()
            raise CqgError(f"{server.name} stopped with status {status}. Its log is {self.log}.")
        report: dict[str, Any] = json.loads(line)
        if "error" in report:
            raise CqgError(f"{server.name} could not start. {report['error']}\nLog: {self.log}")
        if "note" in report:
            print(report["note"], file=sys.stderr)
        return server, report


@contextmanager
def running_bot(
    *, host: str, port: int | None, engine: str, resume_prefix: str = ""
) -> Iterator[Bot]:
    project = find_project()
    environment = {**os.environ, "RASA_TELEMETRY_ENABLED": "false", "RASA_CQG_ENGINE": engine}
    for folder in ("RASA_CQG_CACHE", "RASA_CQG_LIBRARY", "RASA_CQG_MODELS"):
        if environment.get(folder):  # The servers run in the project's folder, not in this one.
            environment[folder] = str(Path(environment[folder]).resolve())

    with ExitStack() as stack:
        # Bound here and handed over, so that two commands can never race for one port.
        public, private = _listen(host, port), _listen(LOOPBACK, 0)
        rest_url, action_url = _url(public) + "/webhooks/rest/webhook", _url(private) + "/webhook"
        log = _new_log(project)
        output = stack.enter_context(log.open("ab"))

        def start(name: str, module: str, listener: socket.socket, stderr: int | None) -> _Server:
            ours, theirs = socket.socketpair()
            options = json.dumps({"action_url": action_url, "resume_prefix": resume_prefix})
            with listener, theirs:
                descriptors = [theirs.fileno(), listener.fileno()]
                process = subprocess.Popen(
                    [sys.executable, "-m", module, *map(str, descriptors), options],
                    cwd=project,
                    env=environment,
                    pass_fds=descriptors,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=stderr,
                    start_new_session=True,
                )
            stack.enter_context(ours)
            stack.callback(_stop, process)
            return _Server(name, process, stack.enter_context(ours.makefile("rb", buffering=0)))

        servers = [
            start("The action server", "rasa_cqg.bot.launch.action_server", private, None),
            start("Rasa", "rasa_cqg.bot.launch.rasa_server", public, subprocess.STDOUT),
        ]
        bot = Bot(project, rest_url, log, servers)
        bot._wait_until_ready()
        yield bot


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(CqgError):
            return _listen(host, _USUAL_PORT)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise CqgError(f"Cannot listen on {host}, port {port or _USUAL_PORT}: {cause}.") from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _new_log(project: Path) -> Path:
    folder = project / ".rasa" / "logs"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CqgError(f"Cannot write in {project}: {error.strerror}.") from None
    for old in sorted(folder.glob("*.log"))[:-_LOGS_KEPT]:
        old.unlink(missing_ok=True)
    return folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.log"


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_STOP_SECONDS)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
