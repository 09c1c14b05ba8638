"""The four pattern sets of Nakanishi et al., each a way to label a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from training.errors import TrainingError
from training.pattern import answer_classes, concepts, question_words

# The paper's limit on the training examples of one class. It gives none for the concepts.
CLASS_CAPS = {"words-200": 30, "words-10": 5000, "answer-class": 5000, "concept": None}
# How many openings a set names, and how many words one may have.
_OPENINGS = {"words-200": (200, 3), "words-10": (10, 1)}
_FIXED_CLASSES = {"answer-class": answer_classes.CLASSES, "concept": concepts.CLASSES}


@dataclass(frozen=True)
class PatternSet:
    name: str
    classes: Sequence[str]
    """Plain lower-case words, so that a wording model can read a class as text."""
    trec: str = answer_classes.TREC_TRAINING
    """A file of labelled questions, or the official one's name. Only `answer-class` reads it."""

    @classmethod
    def learn(
        cls, name: str, questions: Sequence[str], trec: str = answer_classes.TREC_TRAINING
    ) -> "PatternSet":
        """The set `name`. The question-word sets take their classes from `questions`."""
        check_set_name(name)
        if name in _FIXED_CLASSES:
            return cls(name, _FIXED_CLASSES[name], trec)
        count, longest = _OPENINGS[name]
        openings = question_words.commonest_openings(questions, count=count, longest=longest)
        return cls(name, (*openings, question_words.OTHER), trec)

    def label(self, questions: Sequence[str]) -> list[str]:
        """Each question's class."""
        if self.name == "answer-class":
            return answer_classes.label(questions, self.trec)
        if self.name == "concept":
            return [concepts.label(question) for question in questions]
        openings = set(self.classes)
        return [question_words.label(question, openings) for question in questions]


def check_set_name(name: str) -> None:
    if name not in CLASS_CAPS:
        raise TrainingError(f"There is no pattern set {name}. Choose from {', '.join(CLASS_CAPS)}.")
