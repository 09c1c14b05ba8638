"""`rasa-cqg results`, on the store of a running server."""

import requests

from tests.end_to_end.project import PATIENCE, say
from tests.web.served import Learner, csv_rows


def test_each_learner_has_a_row_for_each_question(served, tmp_path):
    ada, formula = Learner(served), Learner(served)
    ada.start(library="honeybees", learner="  Zoë   Ada ")
    answer = ada.answer
    ada.say("Give me a hint", answer, "Skip this question")
    formula.start(library="honeybees", learner="=1+1")
    formula.say("=2+2", "Skip this question")
    named = {"sender": "rest-7", "message": "quiz me on honeybees"}
    requests.post(served.rest, json=named | {"metadata": {"cqg_learner": "Ben"}}, timeout=PATIENCE)
    say(served.rest, "skip", sender="rest-7")

    result = served.project.run("rasa-cqg", "results", "-o", str(tmp_path / "class.csv"))
    assert (result.stdout, result.stderr) == ("", "")
    table = (tmp_path / "class.csv").read_text()

    def cells(learner, *columns):
        return [[row[c] for c in columns] for row in csv_rows(table) if row["learner"] == learner]

    assert cells("Zoë Ada", "text", "number", "outcome", "point", "hints", "replies") == [
        ["honeybees", "1", "correct", "1", "1", answer],
        ["honeybees", "2", "skipped", "0", "0", ""],
    ]
    assert cells("'=1+1", "number", "replies")[0] == ["1", "'=2+2"]
    assert cells("Ben", "answer", "outcome") == [[answer, "skipped"]]
    assert not any(secret in table for secret in (ada.key, ada.id[-8:], "rest-7"))
