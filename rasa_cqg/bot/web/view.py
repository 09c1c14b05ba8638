"""All that the page is told about a conversation, apart from its text."""

from collections.abc import Sequence
from typing import Any

from rasa.shared.core.events import Event

from rasa_cqg.bot.events import tracker_state
from rasa_cqg.bot.web.buttons import buttons_for
from rasa_cqg.bot.web.disclosure import disclosure
from rasa_cqg.bot.web.transcript import lines, turns_in
from rasa_cqg.passages.passage import Passage
from rasa_cqg.tutoring.score import Score
from rasa_cqg.tutoring.state import Item, Outcome, Quiz


def quiz_view(events: Sequence[Event]) -> dict[str, Any] | None:
    state = tracker_state(events)
    if not (quiz := state.quiz):
        return None
    score = Score.of(quiz.asked)
    is_review_open = quiz.open is not None and quiz.is_reviewing
    return {
        "title": quiz.text.title,
        "text_id": text_id(quiz.passage),
        "phase": "review" if is_review_open else "asking" if quiz.open else "summary",
        "length": quiz.length,
        "score": {"right": score.right, "asked": score.asked},
        "closed": [_closed_item(index, item, quiz) for index, item in enumerate(quiz.closed)],
        "lines": lines(turns_in(events), is_review_open=is_review_open),
        "buttons": [button._asdict() for button in buttons_for(state, quiz)],
    }


def text_id(passage: Passage) -> str:
    return passage.digest[:16]


def _closed_item(index: int, item: Item, quiz: Quiz) -> dict[str, Any]:
    shown = disclosure(item.question, quiz.passage, quiz.open.question if quiz.open else None)
    is_dropped = item.outcome is Outcome.DISCARDED
    return {
        "number": 1 + (index if item.review_of is None else item.review_of),
        "is_review": item.review_of is not None,
        "result": "dropped" if is_dropped else "missed" if item.is_missed else "known",
        "question": item.question.standalone.text,
        "answer": shown.answer,
        "answer_span": shown.answer_span,
        "evidence": shown.evidence,
    }
