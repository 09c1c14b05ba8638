"""Reading an uploaded file in a process of its own.

A file that crashes or stalls a parser then costs its own learner a message, and the others nothing.
"""

import subprocess
import sys

from rasa_cqg.bot.workers import Workers
from rasa_cqg.errors import TextError
from rasa_cqg.passages.files import read_document
from rasa_cqg.passages.passage import Passage

_SECONDS_ALLOWED = 45
_REFUSED = 65
_READERS = Workers("upload", threads=2, places=64, patience=_SECONDS_ALLOWED)


async def read_upload(content: bytes, name: str) -> Passage:
    return await _READERS.run(_in_a_child, content, name)


def _in_a_child(content: bytes, name: str) -> Passage:
    # The name goes with the content, since anyone on the machine can read a command line.
    request = b"\n".join([" ".join(name.split()).encode(), content])
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            input=request,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A parser's warnings quote the file.
            timeout=_SECONDS_ALLOWED,
        )
    except subprocess.TimeoutExpired:
        raise TextError("The file takes too long to read. Split it up.") from None
    if child.returncode == 0:
        return Passage(child.stdout.decode())
    is_explained = child.returncode == _REFUSED
    raise TextError(child.stdout.decode() if is_explained else "The file cannot be read.")


def _child() -> None:
    name = sys.stdin.buffer.readline().decode().strip()
    try:
        said, status = read_document(sys.stdin.buffer.read(), name).text, 0
    except TextError as error:
        said, status = str(error), _REFUSED
    sys.stdout.buffer.write(said.encode(errors="replace"))
    sys.exit(status)


if __name__ == "__main__":
    _child()
