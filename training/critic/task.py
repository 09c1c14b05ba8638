"""What the `critic` model learns from."""

from collections.abc import Iterator

from rasa_cqg.asking.critic import critics_pair
from training.corpora.dialogues import Dialogue
from training.ratings import Rated, RatingTask, turns_as_questions


class CriticTask(RatingTask):
    purpose = (
        "From a question, its answer and its evidence, it says how likely the question is to be "
        "fit for a class."
    )
    given = "given the evidence"

    def rated(self, dialogue: Dialogue) -> Iterator[Rated]:
        for turn, question in turns_as_questions(dialogue):
            if turn.rating is not None:
                yield Rated(dialogue, turn, critics_pair(question, dialogue.passage), turn.rating)
