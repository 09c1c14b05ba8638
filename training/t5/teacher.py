"""Distillation: a larger `t5` words a corpus's answers in full, and a smaller one learns that.

The corpora hold few questions in the bot's style, too few to mend a model that has lost blocks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from tqdm import tqdm

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.engines import BARRED_IN_FULL
from rasa_cqg.asking.questions import Cue, Style
from rasa_cqg.asking.t5_prompt import T5Prompter
from rasa_cqg.asking.tokens import END, PADDING
from rasa_cqg.networks.tuned_t5 import merged_t5
from rasa_cqg.pretrained import pretrained_folder
from training.clear_styles import clear_style, has_a_clear_answer
from training.corpora.dialogues import Dialogue
from training.corpora.targets import Target, span_targets
from training.folders import named_folder
from training.t5.lessons import Asking

_BEAMS = 2
_MAX_TOKENS = 24
_BATCH_SIZES = {"cpu": 32, "cuda": 512}


def taught_lessons(teacher: Path, dialogues: list[Dialogue]) -> Iterator[Asking]:
    """The teacher's questions must pass the same filters as people's."""
    targets = [target for dialogue in dialogues for target in _with_distinct_answers(dialogue)]
    cues = list(map(_as_served, targets))
    for target, cue, question in zip(targets, cues, _questions(teacher, cues), strict=True):
        is_clear = has_a_clear_answer(target, question) and clear_style(cue, question) is Style.FULL
        if is_clear and question.endswith("?"):
            yield Asking(cue, question)


def _with_distinct_answers(dialogue: Dialogue) -> list[Target]:
    return list({target.answer: target for target in span_targets([dialogue])}.values())


def _as_served(target: Target) -> Cue:
    cue = target.cue(with_rationale=False, with_answer=True)
    focus = cue.passage.sentences_around(target.answer)
    history = form.needed_turns(cue.history, focus.of(cue.passage.text))
    return replace(cue, focus=focus, history=history, style=Style.FULL)


def _questions(teacher: Path, cues: Sequence[Cue]) -> list[str]:
    folder = named_folder("t5", teacher)
    settings = folder.settings["model"]
    base = pretrained_folder(settings["base_model"], settings["base_revision"])
    prompter, device = T5Prompter(base / "tokenizer.json"), "cpu"
    model = merged_t5(base, folder).eval()
    if torch.cuda.is_available():
        device = "cuda"
        model.to(device, torch.bfloat16)

    sources = [torch.tensor(prompter.prompt(cue).source) for cue in cues]
    by_length = sorted(range(len(cues)), key=lambda row: len(sources[row]))
    questions, size = [""] * len(cues), _BATCH_SIZES[device]
    for first in tqdm(range(0, len(cues), size), "Asking the teacher"):
        rows = by_length[first : first + size]
        batch = torch.nn.utils.rnn.pad_sequence([sources[row] for row in rows], batch_first=True)
        written = model.generate(
            batch.to(device),
            attention_mask=batch.to(device) != 0,
            num_beams=_BEAMS,
            max_new_tokens=_MAX_TOKENS,
            suppress_tokens=list(prompter.last_tokens(BARRED_IN_FULL)),
        )
        for row, ids in zip(rows, written.tolist(), strict=True):
            words = [token for token in ids if token not in (PADDING, END)]
            questions[row] = prompter.decode(words, cues[row])
    return questions
