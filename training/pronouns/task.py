"""What the `pronouns` model learns from."""

import random
from collections.abc import Iterator
from dataclasses import replace

from rasa_cqg.asking.follow_ups import follow_ups, swap_in
from rasa_cqg.asking.pronoun_judge import judges_pair
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from training.corpora.dialogues import Dialogue, Rating
from training.ratings import Rated, RatingTask, turns_as_questions

# The share of clear follow-ups that are also learnt with a wrong pronoun.
_WRONG_PRONOUN_SHARE = 0.6


class PronounsTask(RatingTask):
    purpose = (
        "From the last turn and a follow-up, it says how likely the follow-up's pronoun is to be "
        "right and clear."
    )
    given = "given the last turn"

    def rated(self, dialogue: Dialogue) -> Iterator[Rated]:
        passage, chance, last = dialogue.passage, random.Random(dialogue.id), None
        for turn, question in turns_as_questions(dialogue):
            if last and turn.follow_up:
                follow_up = replace(question, text=turn.follow_up, full_text=question.text)
                rating = Rating.GOOD if turn.is_clear else Rating.INVALID
                yield Rated(dialogue, turn, judges_pair(follow_up, last, passage), rating)
                others = _with_other_pronouns(follow_up, last, passage) if turn.is_clear else []
                if others and chance.random() < _WRONG_PRONOUN_SHARE:
                    wrong = judges_pair(chance.choice(others), last, passage)
                    yield Rated(dialogue, turn, wrong, Rating.INVALID)
                question = follow_up if turn.is_clear else question
            last = question


def _with_other_pronouns(follow_up: Question, last: Question, passage: Passage) -> list[Question]:
    return [
        other
        for other in follow_ups(follow_up.standalone, last, passage)
        if other != follow_up and swap_in(other)[1:] == swap_in(follow_up)[1:]
    ]
