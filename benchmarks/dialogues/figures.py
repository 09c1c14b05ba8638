"""The dialogue table, from a run's rows. A row is one text, with its questions."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from rasa_cqg.asking import question_form as form
from rasa_cqg.passages.words import words

Row = dict[str, Any]


def counted(rows: Sequence[Row]) -> dict[str, str]:
    """What needs no judge."""
    asked = [question for row in rows for question in row["questions"]]
    texts, answers = ([question[key] for question in asked] for key in ("question", "answer"))
    wordings = [[" ".join(words(q["question"])) for q in row["questions"]] for row in rows]
    return {
        "Asked, of those requested": f"{len(asked)} of {sum(row['requested'] for row in rows)}",
        "Repeats": str(sum(len(row) - len(set(row)) for row in wordings)),
        '"What"': _share(words(text)[:1] == ["what"] for text in texts),
        "Reason or method": _share(map(form.asks_for_a_reason, texts)),
        "Yes/no": f"{_share(answer in {'yes', 'no'} for answer in answers)}: "
        f"{answers.count('yes')} yes, {answers.count('no')} no",
        "Fifths covered": f"{fmean(len({q['fifth'] for q in r['questions']}) for r in rows):.1f}",
    }


def judged(rows: Sequence[Row]) -> dict[str, str]:
    """Each question has a judge's `valid` and `follow_up`."""
    asked = [(row["genre"], question) for row in rows for question in row["questions"]]
    by_genre = {
        f"Valid, {genre}": _share(question["valid"] for found, question in asked if found == genre)
        for genre in dict(asked)
    }
    return {
        "Valid": _share(question["valid"] for _, question in asked),
        **by_genre,
        "Valid follow-ups": _share(q["valid"] and q["follow_up"] for _, q in asked),
    }


def _share(outcomes: Iterable[bool]) -> str:
    return f"{fmean(outcomes):.1%}"
