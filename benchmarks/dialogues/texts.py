"""Texts that people wrote and that no model here was trained on, drawn by seed."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import lxml.html

from rasa_cqg.passages.cleaning import clean_text
from training.corpora.dialogues import split_by_story
from training.corpora.files import read_corpus

_MIN_WORDS, _MAX_WORDS = 200, 450
# The names of texts whose questions were read to improve the asker. They are not drawn again.
_TUNED_ON = Path(__file__).with_name("tuned_on.txt")


class Text(NamedTuple):
    genre: str
    name: str
    text: str


class Sources(NamedTuple):
    coqa_train: str
    quac: str
    fairytaleqa: str
    technical: Path
    """A folder of HTML pages."""


def draw_texts(sources: Sources, seed: int, per_genre: int) -> list[Text]:
    _, held_out = split_by_story(read_corpus(sources.coqa_train))
    pools = {
        "encyclopedia": {d.id: d.passage.text for d in read_corpus(sources.quac)},
        "news": {d.id: d.passage.text for d in held_out if d.source == "cnn"},
        "school": {d.id: d.passage.text for d in held_out if d.source in {"race", "mctest"}},
        "story": {d.id: d.passage.text for d in read_corpus(sources.fairytaleqa)},
        "technical": {page.name: _prose(page) for page in sources.technical.glob("*.html")},
    }
    texts, tuned_on = [], set(_TUNED_ON.read_text().splitlines())
    for genre, pool in pools.items():
        names = sorted(name for name, text in pool.items() if len(text.split()) >= _MIN_WORDS)
        names = [name for name in names if name not in tuned_on]
        for name in random.Random(f"{seed} {genre}").sample(names, per_genre):
            texts.append(Text(genre, name, clean_text("\n\n".join(_opening(pool[name])))))
    return texts


def _prose(page: Path) -> str:
    """Its paragraphs. This measures questions, not the reading of files."""
    found = lxml.html.parse(page).xpath("//p | //div[@class='para']")
    return "\n\n".join(" ".join(paragraph.text_content().split()) for paragraph in found)


def _opening(text: str) -> Iterator[str]:
    """Whole paragraphs, so that a judge can read all that was asked about."""
    size = 0
    for paragraph in re.split(r"\n\s*\n", text):
        if size >= _MIN_WORDS and size + len(paragraph.split()) > _MAX_WORDS:
            return
        size += len(paragraph.split())
        yield paragraph
