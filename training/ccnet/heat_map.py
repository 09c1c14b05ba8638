"""The paper's figure 4: which words of the history CCNet attends to as it writes a question."""

from pathlib import Path
from typing import NamedTuple

import torch
from matplotlib.figure import Figure

from rasa_cqg.asking.ccnet_engine import CcnetEngine
from rasa_cqg.asking.ccnet_inputs import ANSWER_MARK, QUESTION_MARK
from rasa_cqg.asking.questions import Cue
from rasa_cqg.asking.tokens import END, PADDING
from rasa_cqg.asking.wording import padded
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue
from training.corpora.targets import span_targets
from training.errors import TrainingError

_MARKS = {QUESTION_MARK: "<q>", ANSWER_MARK: "<a>"}
_CELL_INCHES = 0.26


class HeatMap(NamedTuple):
    question: str
    written: list[str]
    """The question's tokens."""
    pairs: list[list[str]]
    """The tokens of each earlier turn, the oldest first."""
    weights: list[torch.Tensor]
    """For each pair, (written, tokens): the word's weight times the pair's."""


def cue_for(dialogues: list[Dialogue], dialogue_id: str | None, turn_id: int) -> Cue:
    """For any turn. A yes or no has no answer span, and an unknown has no rationale either."""
    found = next((d for d in dialogues if dialogue_id in (None, d.id)), None)
    if found is None:
        raise TrainingError(f"The file has no dialogue {dialogue_id or 'at all'}.")
    numbers = [turn.turn_id for turn in found.turns]
    if turn_id not in numbers:
        raise TrainingError(f"Dialogue {found.id} has no turn {turn_id}, only {numbers}.")
    index, passage = numbers.index(turn_id), found.passage
    for target in span_targets([found]):
        if target.index == index:
            return target.cue(with_rationale=True, with_answer=True)
    rationale = found.turns[index].rationale
    focus = passage.sentences_around(rationale or Span(0, len(passage.text)))
    return Cue(passage=passage, history=found.history(index), focus=focus, rationale=rationale)


@torch.inference_mode()
def history_heat_map(engine: CcnetEngine, cue: Cue) -> HeatMap:
    tokenizer, inputs = engine.wording.tokenizer, engine.inputs(cue)
    [[draft]] = engine.draft([cue])
    question = tokenizer.encode(draft.question)
    batch = padded([{**inputs, "question": [*question, END]}])
    if (reading := engine.wording.network.decode(batch).history) is None:
        raise TrainingError("This model was trained with history_attention off: it has no map.")
    weights = (reading.word_weights * reading.pair_weights.mT[..., None])[0, :, :-1]

    def labels(tokens: list[int]) -> list[str]:
        return [_MARKS.get(token) or tokenizer.spell([token]) for token in tokens]

    rows = batch["history"].view(len(weights), -1)
    ages = [age for age in reversed(range(len(rows))) if rows[age].any()]
    pairs = [labels(rows[age][rows[age] != PADDING].tolist()) for age in ages]
    cut = [weights[age, :, : len(pair)] for age, pair in zip(ages, pairs, strict=True)]
    return HeatMap(draft.question, labels(question), pairs, cut)


def draw(heat_map: HeatMap, path: Path) -> None:
    widths = [len(pair) for pair in heat_map.pairs]
    size = (3 + _CELL_INCHES * sum(widths), 2.4 + _CELL_INCHES * len(heat_map.written))
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(heat_map.question, parse_math=False)
    [panels] = figure.subplots(
        1, len(widths), sharey=True, squeeze=False, gridspec_kw={"width_ratios": widths}
    )
    darkest = max(float(weights.max()) for weights in heat_map.weights)
    for index, (panel, pair) in enumerate(zip(panels, heat_map.pairs, strict=True)):
        weights = heat_map.weights[index]
        image = panel.imshow(weights, cmap="Blues", vmin=0, vmax=darkest, aspect="auto")
        share = float(weights.sum(dim=1).mean())
        panel.set_title(f"Turn −{len(widths) - index}: {share:.0%}", fontsize="medium")
        panel.set_xticks(range(len(pair)), pair, rotation=90, parse_math=False)
    panels[0].set_yticks(range(len(heat_map.written)), heat_map.written, parse_math=False)
    panels[0].set_ylabel("Token being written")
    figure.colorbar(image, ax=panels, label="Word weight × turn weight")
    try:
        figure.savefig(path, dpi=150)
    except ValueError as error:  # An unknown file type.
        raise TrainingError(f"{path}: {error}") from None
