"""The replies that the grader learns from, in two parts that share no story or question.

The adapter is tuned on one. The combiner is fitted on the other, and so learns how far to trust
the adapter on replies that it has not seen.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from rasa_cqg.model_folders import sha256_of
from training.corpora.dialogues import Dialogue, split_by_story
from training.corpora.files import corpus_path, read_corpus
from training.corpora.licences import LICENCES
from training.grading import coqa_replies as coqa
from training.grading import edited_replies as edited
from training.grading.fairytale_replies import read_fairytale_replies
from training.grading.replies import Reply, read_replies, read_scientsbank, split_by_question

EXAMPLES = Path(__file__).with_name("examples.jsonl")
WRITTEN = "Written for this project, model-labelled"
STUDENTS = "SciEntsBank's train split"
SECOND_ANSWERS = "CoQA, a second person's answer"
NEIGHBOURS = "CoQA, a neighbouring turn's answer"
YES_OR_NO = "CoQA, the rationale for a yes or no"
_COMBINER_SHARE = 0.35

Sources = dict[str, list[Reply]]


class _Derived(NamedTuple):
    name: str
    make: coqa.Maker
    for_adapter: int
    for_combiner: int


_DERIVED = [
    _Derived("CoQA, a short rationale", coqa.rationale, 12000, 500),
    _Derived("CoQA, an answer in its writer's own words", coqa.rewording, 7000, 400),
    _Derived("CoQA, the rest of a rationale", coqa.rest_of_rationale, 1500, 100),
    _Derived("CoQA, a whole sentence", coqa.whole_sentence, 3000, 200),
    _Derived(NEIGHBOURS, coqa.neighbour, 3000, 1500),
    _Derived("CoQA, an answer of the same kind", coqa.same_kind, 3500, 250),
    _Derived("CoQA, an answer from the same sentence", coqa.same_sentence, 2000, 250),
    _Derived("CoQA, an answer with a shared word", coqa.shared_word, 1200, 100),
    _Derived("CoQA, part of a name", edited.name, 1400, 160),
    _Derived("CoQA, a number as a bound", edited.bound, 900, 80),
    _Derived("CoQA, an opposite", edited.opposite, 700, 60),
    _Derived("CoQA, a shortened answer", edited.shortened, 2000, 150),
    _Derived("CoQA, a changed answer", edited.changed, 1500, 120),
    _Derived(YES_OR_NO, coqa.yes_or_no, 1800, 0),
]
_SUPPORT = [
    (coqa.typed_answer, 7000),
    (coqa.same_sentence, 3500),
    (coqa.same_kind, 1000),
    (coqa.neighbour, 2500),
]


@dataclass(frozen=True)
class Data:
    coqa: str
    semeval: Path
    fairytaleqa: list[Path]

    def for_adapter(self) -> Sources:
        files = {name: parts[0] for name, parts in self._files.items()}
        dialogues = self.dialogues[0]
        return files | {
            each.name: _derive(each.make, dialogues, each.for_adapter) for each in _DERIVED
        }

    def for_support(self) -> list[Reply]:
        """Replies that the adapter learns to judge by the evidence, without the answer."""
        dialogues = self.dialogues[0]
        return [reply for make, count in _SUPPORT for reply in _derive(make, dialogues, count)]

    @cached_property
    def for_combiner(self) -> Sources:
        files = {name: parts[1] for name, parts in self._files.items()}
        dialogues = self.dialogues[1]
        derived = {each.name: _derive(each.make, dialogues, each.for_combiner) for each in _DERIVED}
        return files | {SECOND_ANSWERS: list(coqa.second_answers(dialogues))} | derived

    def checksums(self) -> list[str]:
        return [sha256_of(path) for path in self._paths]

    def summary(self) -> dict[str, Any]:
        """For the model's card."""
        tuned_on, held_out = self.dialogues
        texts = sorted({dialogue.source or "unnamed" for dialogue in tuned_on} | {"fairytaleqa"})
        licences = {source: LICENCES.get(source, "not known") for source in texts}
        return {
            "file": ", ".join(path.name for path in self._paths),
            "licences": licences | {"SciEntsBank": "CC BY-SA 3.0"},
            "training": {"dialogues": len(tuned_on)},
            "held_out": {"dialogues": len(held_out)},
        }

    @property
    def _paths(self) -> list[Path]:
        return [corpus_path(self.coqa), self.semeval, *self.fairytaleqa, EXAMPLES]

    @cached_property
    def dialogues(self) -> tuple[list[Dialogue], list[Dialogue]]:
        """Second answers are scarce and are the nearest to learners', so the combiner has all."""
        training, held_out = split_by_story(read_corpus(self.coqa))
        repeated = [copy for story in coqa.repeated_stories(training) for copy in story]
        keys = {dialogue.story_key for dialogue in repeated}
        return [each for each in training if each.story_key not in keys], held_out + repeated

    @cached_property
    def _files(self) -> dict[str, tuple[list[Reply], list[Reply]]]:
        second_answers, feelings = read_fairytale_replies(self.fairytaleqa)
        read = {
            WRITTEN: read_replies(EXAMPLES),
            STUDENTS: read_scientsbank(self.semeval, "train"),
            "FairytaleQA, a second person's answer or another question's": second_answers,
            "FairytaleQA, feelings": feelings,
        }
        return {name: split_by_question(rows, _COMBINER_SHARE) for name, rows in read.items()}


def _derive(make: coqa.Maker, dialogues: list[Dialogue], count: int) -> list[Reply]:
    rng = random.Random(f"{make.__name__} {count}")

    def replies() -> Iterator[Reply]:
        turns = [turn for dialogue in dialogues for turn in coqa.turns_of(dialogue)]
        for turn in rng.sample(turns, len(turns)):
            if turn.is_open != (make is coqa.yes_or_no):
                yield from make(turn, rng)

    return list(islice(replies(), count))
