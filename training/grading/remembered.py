"""The encoders' outputs, kept on disk, so that fitting the combiner again takes little time."""

import json
import sqlite3
import threading
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rasa_cqg.asking.encoders import Encoder


class Remembered:
    """Stands in for the encoder. `path` must be this encoder's alone."""

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._encoder, self._lock = encoder, threading.Lock()
        self._store = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS outputs (texts TEXT PRIMARY KEY, output BLOB)"
        )

    def __call__(self, *texts: str) -> NDArray[np.float32]:
        key = json.dumps(texts)
        if rows := self._execute("SELECT output FROM outputs WHERE texts = ?", key):
            return np.frombuffer(rows[0][0], np.float32)
        output = self._encoder(*texts)
        self._execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", key, output.tobytes())
        return output

    def _execute(self, statement: str, *values: str | bytes) -> list[tuple[bytes]]:
        with self._lock:  # A reply's features are measured on two threads.
            return self._store.execute(statement, values).fetchall()
