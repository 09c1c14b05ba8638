"""An Anki package, with a deck for each text."""

import html
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import crc32

import genanki

from rasa_cqg.exports.quiz import Quiz

# These classes keep MathJax from typesetting a text that holds \( or \[.
_AS_TEXT = '<div class="mathjax_ignore tex2jax_ignore">{}</div>'
_NOTE_TYPE = genanki.Model(
    1_873_402_519,  # Anki knows a note type by this number, so it must never change.
    "rasa-cqg",
    fields=[{"name": name} for name in ("Question", "Answer", "Evidence", "Source")],
    templates=[
        {
            "name": "Question",
            "qfmt": _AS_TEXT.format("<p><small>{{Source}}</small></p>{{Question}}"),
            "afmt": '{{FrontSide}}<hr id="answer">'
            + _AS_TEXT.format("<b>{{Answer}}</b><p><small>{{Evidence}}</small></p>"),
        }
    ],
    css=".card { font: 20px sans-serif; text-align: center; }",
)
# Anki acts on [sound:…], [latex] and {{c1::…}} inside a field.
_ANKI_MARKUP = str.maketrans({"[": "&#91;", "{": "&#123;"})


def write(quizzes: Sequence[Quiz]) -> bytes:
    package, now = BytesIO(), time.time()
    # genanki's own writer leaves a copy of the cards in the temporary folder.
    with TemporaryDirectory() as folder, ZipFile(package, "w", ZIP_DEFLATED) as archive:
        collection = Path(folder, "collection.anki2")
        with closing(sqlite3.connect(collection)) as database, database:
            database.execute("pragma synchronous = off")
            decks = genanki.Package([_deck(quiz) for quiz in quizzes])
            decks.write_to_db(database.cursor(), now, count(int(now * 1000)))
        archive.write(collection, collection.name)
        archive.writestr("media", "{}")
    return package.getvalue()


def _deck(quiz: Quiz) -> genanki.Deck:
    name = ":".join(filter(None, quiz.title.split(":"))) or "Quiz"  # Two colons make a subdeck.
    deck = genanki.Deck(2**32 + crc32(name.encode()), name)
    for row in quiz.rows():
        fields = [row.question, row.answer, row.evidence, quiz.title]
        escaped = [html.escape(field).translate(_ANKI_MARKUP) for field in fields]
        # A note's identity comes from its fields, so importing twice adds no copies.
        deck.add_note(genanki.Note(_NOTE_TYPE, escaped, due=row.number))
    return deck
