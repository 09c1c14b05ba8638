"""The grader: rules first, and a model for what they leave open."""

import math
from collections.abc import Sequence

from rasa_cqg.grading.comparison import Comparison, comparisons
from rasa_cqg.grading.lists import grade_list, listed_items
from rasa_cqg.grading.meaning import Meaning
from rasa_cqg.grading.pasting import is_pasted
from rasa_cqg.grading.rules import by_rules
from rasa_cqg.grading.units import registry
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.grading.yes_no import grade_yes_no, wants_yes_or_no
from rasa_cqg.model_folders import ModelFolder

# Only this many references, the closest to the reply, can cost a call of the model.
_CLOSEST = 3


class Grader:
    """It keeps no state between calls, so threads can share one."""

    def __init__(self, folder: ModelFolder) -> None:
        self._meaning = Meaning(folder)
        registry()  # Slow to build, and the first reply should not wait for it.

    @classmethod
    def load(cls) -> "Grader":
        return cls(ModelFolder.find("grader"))

    def grade(
        self, question: str, references: Sequence[str], reply: str, evidence: str = ""
    ) -> Verdict:
        """The best verdict that any of `references` gives the reply."""
        question, reply, evidence, *references = map(
            _encodable, [question, reply, evidence, *references]
        )
        if reply.strip() and reply in references:  # Even one with no words in it, such as "+".
            return Verdict.CORRECT
        if is_pasted(reply, references, evidence):
            return Verdict.INCORRECT
        cases = comparisons(question, references, reply, evidence)
        if any(by_rules(case) is Verdict.CORRECT for case in cases):
            return Verdict.CORRECT
        best = Verdict.INCORRECT
        for verdict in map(self._against_one, cases[:_CLOSEST]):
            if verdict is Verdict.CORRECT:
                return verdict
            if verdict is Verdict.PARTIAL:
                best = verdict
        return best

    def _against_one(self, case: Comparison) -> Verdict:
        if wants_yes_or_no(case):
            return grade_yes_no(case, self._meaning.entailment)
        if verdict := by_rules(case):
            return verdict
        if (items := listed_items(case)) and (verdict := grade_list(case, items, self._log_odds)):
            return verdict
        return Verdict.CORRECT if self._meaning.log_odds(case) > 0 else Verdict.INCORRECT

    def _log_odds(self, case: Comparison) -> float:
        if verdict := by_rules(case):
            return math.inf if verdict is Verdict.CORRECT else -math.inf
        return self._meaning.log_odds(case)


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which the tokenizers refuse."""
    return text.encode(errors="ignore").decode()
