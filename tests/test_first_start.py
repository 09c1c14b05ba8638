"""A first download or conversion is interrupted, or two processes start it at once."""

import hashlib
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from rasa_cqg.cache import cached_folder
from rasa_cqg.errors import ModelError

ROOT = Path(__file__).parents[1]
WEIGHTS = bytes(range(256)) * 4096
REVISION = "a" * 40

DOWNLOAD = f"""
from rasa_cqg.pretrained import pretrained_file
print(pretrained_file("test/model", "{REVISION}", "model.safetensors"))
"""
# Like the real ones, this converter is a child process. It writes each line that it is sent.
CONVERT = """
import subprocess, sys
from rasa_cqg.cache import cached_folder

CONVERTER = '''
import pathlib, sys
print("converting", flush=True)
for line in sys.stdin:
    pathlib.Path(sys.argv[1]).mkdir(exist_ok=True)
    pathlib.Path(sys.argv[1], "weights").write_text(line.strip())
    print("written", flush=True)
'''
convert = lambda out: subprocess.run([sys.executable, "-c", CONVERTER, out], check=True)
print((cached_folder("model", convert) / "weights").read_text())
"""


class Hub(BaseHTTPRequestHandler):
    """Sends half of the file, and the rest once `server.may_finish` is set."""

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", f'"{hashlib.sha256(WEIGHTS).hexdigest()}"')
        self.send_header("Content-Length", str(len(WEIGHTS)))
        self.end_headers()
        self.server.requests.append(self.command)

    def do_GET(self):
        self.do_HEAD()
        with suppress(ConnectionError):
            self.wfile.write(WEIGHTS[: len(WEIGHTS) // 2])
            self.server.is_half_sent.set()
            if not self.server.hangs_up and self.server.may_finish.wait(120):
                self.wfile.write(WEIGHTS[len(WEIGHTS) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.hangs_up = [], False
        server.is_half_sent, server.may_finish = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_finish.set()
        server.shutdown()


@pytest.fixture
def start(tmp_path, hub):
    """Runs Python with empty caches, and with the test's own server for the hub."""
    ours = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "RASA_CQG_CACHE": str(tmp_path / "cache"),
    }
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    started = []

    def python(script):
        command = [sys.executable, "-c", script]
        options = {"cwd": ROOT, "env": ours, "text": True, "start_new_session": True}
        started.append(subprocess.Popen(command, **pipes, **options))
        return started[-1]

    yield python
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def downloaded(process):
    printed, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    return Path(printed.strip()).read_bytes()


def convert(process, line):
    process.stdin.write(f"{line}\n")
    process.stdin.flush()
    assert process.stdout.readline() == "written\n"


def folders_in(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def test_a_killed_download_is_made_again_and_then_needs_no_network(hub, start):
    killed = start(DOWNLOAD)
    assert hub.is_half_sent.wait(120)
    killed.kill()
    killed.wait()
    hub.may_finish.set()
    assert downloaded(start(DOWNLOAD)) == WEIGHTS
    hub.requests.clear()
    assert downloaded(start(DOWNLOAD)) == WEIGHTS
    assert hub.requests == []


def test_two_downloads_at_once_fetch_the_file_once(hub, start):
    both = [start(DOWNLOAD), start(DOWNLOAD)]
    while hub.requests.count("HEAD") < 2 and all(process.poll() is None for process in both):
        time.sleep(0.02)
    hub.may_finish.set()
    assert [downloaded(process) for process in both] == [WEIGHTS, WEIGHTS]
    assert hub.requests.count("GET") == 1


@pytest.mark.slow
def test_a_connection_that_keeps_breaking_is_named_and_leaves_no_half_file(hub, start):
    hub.hangs_up = True
    _, errors = start(DOWNLOAD).communicate(timeout=120)
    assert "ModelError: Could not download model.safetensors" in errors
    hub.hangs_up = False
    hub.may_finish.set()
    assert downloaded(start(DOWNLOAD)) == WEIGHTS


def test_two_conversions_at_once_run_once(start):
    first = start(CONVERT)
    assert first.stdout.readline() == "converting\n"
    second = start(CONVERT)
    assert second.stderr.readline().startswith("Waiting for another process")
    convert(first, "whole")
    assert first.communicate()[0] == second.communicate()[0] == "whole\n"


def test_a_converter_that_outlives_a_killed_start_cannot_spoil_the_next(start, tmp_path):
    killed = start(CONVERT)
    assert killed.stdout.readline() == "converting\n"
    waiting = start(CONVERT)
    killed.kill()
    assert waiting.stdout.readline() == "converting\n"
    convert(waiting, "whole")
    convert(killed, "half")
    assert waiting.communicate()[0] == "whole\n"
    convert(killed, "late")
    assert start(CONVERT).communicate()[0] == "whole\n"
    assert folders_in(tmp_path / "cache") == ["model"]


def test_ctrl_c_leaves_nothing_behind(start, tmp_path):
    handled = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start(handled + CONVERT)
    assert process.stdout.readline() == "converting\n"
    convert(process, "half")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait() != 0
    assert folders_in(tmp_path / "cache") == []


def test_a_cache_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RASA_CQG_CACHE", str(tmp_path / "file/cache"))
    with pytest.raises(ModelError, match=r"cannot be written.*RASA_CQG_CACHE"):
        cached_folder("model", print)
