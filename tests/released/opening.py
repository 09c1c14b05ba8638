"""Conversations as each release stored them. Add a folder for a new format, and change none."""

import json
from pathlib import Path

import sqlalchemy as sa

from tests.end_to_end.project import say
from tests.web.served import Learner, csv_rows

_FOLDER = Path(__file__).parent / "0.1.0"
_PAGE_KEY = "YOyhhAXRtz0-85JYfA88_g8KuhbN7AZHAZkDmPeLDgc"


def open_and_continue(served):
    """Every question that is named here is in the stored rows, so no weights can change it."""
    rows = [json.loads(line) for line in (_FOLDER / "events.jsonl").read_text().splitlines()]
    served.engine.execute(sa.table("events", *map(sa.column, rows[0])).insert(), rows)

    then = csv_rows((_FOLDER / "results.csv").read_text())
    now = csv_rows(served.project.run("rasa-cqg", "results", TZ="UTC").stdout)
    labels = {row["conversation"] for row in then}
    assert [{c: row[c] for c in then[0]} for row in now if row["conversation"] in labels] == then

    def over_rest(message):
        return say(served.rest, message, sender="released")

    assert over_rest("score") == [
        "Your score: 2 out of 2.",
        "Right first time: 1. With a hint or another try: 0.",
        "Counted as right on your word: 1.",
        "All rounds on this text: 2 out of 3.",
        "You are at question 3 of at most 4.",
        "Question 3: What do bees store in wax cells?",
    ]
    assert over_rest("nectar")[0] == "Right! The answer is: nectar"
    assert "Right first time: 1. With a hint or another try: 1." in over_rest("score")

    learner = Learner(served, _PAGE_KEY)
    learner.view = learner.request("GET", "conversation").json()
    quiz = learner.view["quiz"]
    assert (quiz["score"], len(quiz["lines"])) == ({"right": 1, "asked": 2}, 13)
    assert "Gull Island" in learner.request("GET", "text").json()["text"]
    assert learner.say("the wind")["score"] == {"right": 2, "asked": 3}
