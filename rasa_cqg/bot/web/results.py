"""A conversation's results: a row for each question that was closed."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rasa.shared.core.events import Event, Restarted, SessionStarted, SlotSet, UserUttered

from rasa_cqg.bot.events import tracker_state
from rasa_cqg.bot.stored import TURN_SLOT
from rasa_cqg.bot.web.bodies import encodable
from rasa_cqg.bot.web.disclosure import disclosure
from rasa_cqg.bot.web.keys import label
from rasa_cqg.exports.spreadsheet import as_csv
from rasa_cqg.tutoring.score import Score
from rasa_cqg.tutoring.state import Quiz

LEARNER_FIELD = "cqg_learner"
MAX_NAME_CHARACTERS = 80


class Row(NamedTuple):
    learner: str
    conversation: str
    text: str
    round: int
    started: str
    number: int
    question: str
    answer: str
    replies: str
    outcome: str
    point: int | str
    hints: int
    review: str
    evidence: str


class _Round(NamedTuple):
    started: float
    quiz: Quiz


def results_csv(rows: Iterable[Row]) -> bytes:
    cells = ([encodable(c) if isinstance(c, str) else c for c in row] for row in rows)
    return as_csv([Row._fields, *cells])


def result_rows(sender: str, events: Sequence[Event], *, for_learner: bool) -> Iterator[Row]:
    """`events` are those of every session. A learner is not told what an open question hides."""
    rounds, learner = _rounds(events), _learner(events)
    current = rounds[-1].quiz if rounds and for_learner else None
    for round_number, (started, quiz) in enumerate(rounds, start=1):
        is_on_this_text = current and current.passage == quiz.passage
        secret = current.open.question if current and current.open and is_on_this_text else None
        reviews = {item.review_of: item.outcome for item in quiz.closed}
        for index, item in enumerate(quiz.asked):
            shown, score = disclosure(item.question, quiz.passage, secret), Score.of([item])
            replies = [attempt.reply for attempt in item.attempts if shown.answer is not None]
            review = reviews.get(index)
            yield Row(
                learner=learner,
                conversation=label(sender),
                text=quiz.text.title,
                round=round_number,
                started=datetime.fromtimestamp(started).strftime("%Y-%m-%d %H:%M"),
                number=index + 1,
                question=item.question.standalone.text,
                answer=shown.answer or "",
                replies=" | ".join(replies),
                outcome=item.outcome.value if item.outcome else "",
                point=score.right if score.asked else "",
                hints=item.hints,
                review=review.value if review else "",
                evidence=shown.evidence.of(quiz.passage.text) if shown.evidence else "",
            )


def _learner(events: Sequence[Event]) -> str:
    given = (e.metadata.get(LEARNER_FIELD) for e in reversed(events) if isinstance(e, UserUttered))
    return next((name[:MAX_NAME_CHARACTERS] for name in given if isinstance(name, str)), "")


def _rounds(events: Sequence[Event]) -> list[_Round]:
    """Every round as it ended. The state itself keeps only the latest."""
    rounds: list[_Round] = []
    slots: list[Event] = []
    started, has_spoken = 0.0, False

    def keep_latest() -> None:
        if has_spoken and (quiz := tracker_state(slots).quiz):
            # A round that was carried into a new session is met again, further on.
            rounds[:] = [*(r for r in rounds if r.started != started), _Round(started, quiz)]

    for event in events:
        if isinstance(event, SessionStarted | Restarted):
            keep_latest()
            slots, has_spoken = [], False
        elif isinstance(event, UserUttered):
            has_spoken = True
        elif isinstance(event, SlotSet):
            # Before a session's first message, slots are only the replay of the last session's.
            if has_spoken and event.key == TURN_SLOT and "start" in (event.value or {}):
                keep_latest()
                started = event.timestamp
            slots.append(event)
    keep_latest()
    return rounds
