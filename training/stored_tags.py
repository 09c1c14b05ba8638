"""Tags kept on disk: tagging a corpus takes minutes, and several models read the same tags."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property

from rasa_cqg.asking.tagging import SPACY_MODEL, TaggedWord, Tagger
from rasa_cqg.cache import cached_folder


class StoredTagger(Tagger):
    """For corpora only. Serving uses `Tagger`, which writes no text to disk."""

    def tag(self, sentences: Sequence[str]) -> Iterator[list[TaggedWord]]:
        found = {sentence: self._stored(sentence) for sentence in sentences}
        if new := [sentence for sentence, words in found.items() if words is None]:
            found.update(zip(new, super().tag(new), strict=True))
            with self._store:
                rows = [(sentence, json.dumps(found[sentence])) for sentence in new]
                self._store.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?)", rows)
        return (found[sentence] or [] for sentence in sentences)

    def _stored(self, sentence: str) -> list[TaggedWord] | None:
        query = "SELECT words FROM tags WHERE sentence = ?"
        row = self._store.execute(query, [sentence]).fetchone()
        return [TaggedWord(*word) for word in json.loads(row[0])] if row else None

    @cached_property
    def _store(self) -> sqlite3.Connection:
        folder = cached_folder(f"tags-{SPACY_MODEL}", lambda _: None)
        store = sqlite3.connect(folder / "tags.db", timeout=60)
        store.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS tags (sentence TEXT PRIMARY KEY, words TEXT)"
        )
        return store
