"""The four pattern sets of Nakanishi et al., each a way to label a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from rasa_cqg.asking.focus_settings import TREC_TRAINING
from training.errors import TrainingError
from training.pattern import answer_classes, concepts, question_words

# How many openings a set names, and how many words one may have.
_OPENINGS = {"words-200": (200, 3), "words-10": (10, 1)}
_FIXED_CLASSES = {"answer-class": answer_classes.CLASSES, "concept": concepts.CLASSES}
SET_NAMES = (*_OPENINGS, *_FIXED_CLASSES)


@dataclass(frozen=True)
class PatternSet:
    name: str
    classes: Sequence[str]
    """Plain lower-case words, so that a wording model can read a class as text."""
    trec: str = TREC_TRAINING
    """A file of labelled questions, or the official one's name. Only `answer-class` reads it."""

    def __post_init__(self) -> None:
        if self.name not in SET_NAMES:
            names = ", ".join(SET_NAMES)
            raise TrainingError(f"There is no pattern set {self.name}. Choose from {names}.")
        needed = _FIXED_CLASSES.get(self.name, [question_words.OTHER])
        if missing := [name for name in needed if name not in self.classes]:
            raise TrainingError(f"The classes of {self.name} must include: {', '.join(missing)}.")

    @classmethod
    def learn(cls, name: str, questions: Sequence[str], trec: str = TREC_TRAINING) -> "PatternSet":
        """The set `name`. The question-word sets take their classes from `questions`."""
        if name not in _OPENINGS:
            return cls(name, _FIXED_CLASSES.get(name, ()), trec)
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
