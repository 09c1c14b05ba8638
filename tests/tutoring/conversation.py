"""A conversation with the tutor in plain words, and a text with questions of every shape."""

from pathlib import Path

import yaml

from rasa_cqg.asking.questions import Question
from rasa_cqg.bot.wording import render
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.score import Score
from rasa_cqg.tutoring.state import State

ROOT = Path(__file__).parents[2]
LIBRARY = ROOT / "bot_project/passages"
RESPONSES = yaml.safe_load((ROOT / "domain.yml").read_text())["responses"]

CANAL = Passage((LIBRARY / "panama-canal.txt").read_text().strip())
OWLS = "Barn owls hunt voles across open fields. They nest in hollow trees and sleep all day."


def question_on(passage, text, answer, *, evidence=None, full_text=""):
    start = passage.text.index(evidence or answer)
    span = Span(start, start + len(evidence or answer))
    return Question(text, answer if evidence else span, passage.sentences_around(span), full_text)


# Two share a sentence with the one before, one has a pronoun, one is a list and one a yes or no.
QUESTIONS = {
    CANAL: [
        question_on(CANAL, "Who led the project?", "Ferdinand de Lesseps"),
        question_on(
            CANAL,
            "What had he already built?",
            "the Suez Canal",
            full_text="What had Ferdinand de Lesseps already built?",
        ),
        question_on(CANAL, "What did the workers die of?", "malaria and yellow fever"),
        question_on(CANAL, "Did many workers die?", "yes", evidence="Thousands"),
        question_on(CANAL, "When did the French company go bankrupt?", "1889"),
        question_on(CANAL, "Who fought the diseases?", "William Gorgas"),
    ],
    Passage(OWLS): [question_on(Passage(OWLS), "What do barn owls hunt?", "voles")],
}


class FixedQuestions:
    """So that tests of the conversation do not depend on what the weights ask."""

    def next_question(self, passage, asked, plan):
        left = (q for q in QUESTIONS.get(passage, []) if q not in (*asked, *plan.earlier))
        wanted = (q for q in left if q.text.startswith(plan.kind.opening))
        return next(wanted, None) if len(asked) < plan.length else None


class Conversation:
    def __init__(self, tutor, *messages):
        self.tutor, self.state, self.records = tutor, State(), []
        self.say(*messages)

    def say(self, *messages):
        """What the bot says to the last of them, as one text."""
        for message in messages:
            self.play(move_in(message, self.state))
        return "\n".join(render(say, RESPONSES) for say in self.replies) if messages else ""

    def play(self, move):
        record, self.replies = self.tutor.step(self.state, move)
        self.records.append(record)
        self.state = self.state.after(record)

    @property
    def responses(self):
        return [say.response for say in self.replies]

    @property
    def score(self):
        return Score.of(self.state.quiz.asked)

    @property
    def answer(self):
        return self.state.open_question.answer_text(self.state.quiz.passage)
