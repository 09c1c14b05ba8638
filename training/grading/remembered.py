"""The encoders' outputs, kept on disk, so that fitting the combiner again takes little time."""

import json
import sqlite3
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rasa_cqg.asking.encoders import Encoder


class Remembered:
    """Stands in for the encoder. `path` must be this encoder's alone."""

    def __init__(self, encoder: Encoder, path: Path) -> None:
        self._encoder = encoder
        self._store = sqlite3.connect(path, isolation_level=None)
        self._store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS outputs (texts TEXT PRIMARY KEY, output BLOB)"
        )

    def __call__(self, *texts: str) -> NDArray[np.float32]:
        key = json.dumps(texts)
        if row := self._store.execute(
            "SELECT output FROM outputs WHERE texts = ?", [key]
        ).fetchone():
            return np.frombuffer(row[0], np.float32)
        output = self._encoder(*texts)
        self._store.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", [key, output.tobytes()])
        return output
