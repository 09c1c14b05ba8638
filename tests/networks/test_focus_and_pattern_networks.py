import math

import pytest
import torch

from rasa_cqg.networks.chunk_reader import ChunkReader, History
from rasa_cqg.networks.focus import FocusNetwork, FocusScores
from rasa_cqg.networks.pattern import PatternNetwork
from training.arrays import Examples
from training.focus.loss import FocusLoss, focus_losses

SHORT = {
    "tokens": [3, 4, 5, 6, 7],
    "entities": [0, 1, 1, 0, 2],
    "chunk_ends": [2, 5],
    "sentence_starts": [3],
    "evidence_starts": [1, 0],
    "evidence_ends": [3, 0],
    "turn": [1],
    "history": [1, 8, 4],
    "history_parts": [0, 2, 1],
    "rationale": [3, 5],
}
LONG = {
    "tokens": [9, 8, 7, 6, 5, 4, 3, 9, 8, 7, 6, 5],
    "entities": [1, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 1],
    "chunk_ends": [6, 8, 12],
    "sentence_starts": [2, 5, 9],
    "evidence_starts": [7, 2, 9, 0],
    "evidence_ends": [9, 4, 12, 2],
    "turn": [4],
    "history": [1, 5, 6, 7, 3, 9, 8],
    "history_parts": [0, 4, 4, 3, 2, 1, 1],
    "rationale": [0, 2],
}


def batch(*examples):
    return Examples.collect(examples).batch(range(len(examples)))


def focus():
    torch.manual_seed(0)
    return FocusNetwork(torch.randn(10, 4), size=8, turns=2).eval()


def pattern():
    torch.manual_seed(0)
    return PatternNetwork(torch.randn(10, 4), size=8, turns=2, entity_types=3, classes=2).eval()


@pytest.mark.parametrize("build", [focus, pattern])
@pytest.mark.parametrize("mates", [1, 40])
def test_padding_and_batch_mates_change_nothing(build, mates):
    network = build()
    together = network(batch(LONG, *[SHORT] * mates)).exp()
    torch.testing.assert_close(together[0], network(batch(LONG)).exp()[0])
    torch.testing.assert_close(together[1, :2], network(batch(SHORT)).exp()[0])
    assert together[1, :2].sum().item() == pytest.approx(1)


@pytest.mark.parametrize(
    ("build", "change"),
    [
        (focus, {"evidence_ends": [5, 0]}),
        (focus, {"turn": [9]}),
        (focus, {"history": [1, 9, 4]}),
        (focus, {"tokens": [3, 4, 5, 6, 9]}),
        (focus, {"sentence_starts": [1]}),
        (pattern, {"history": [1, 9, 4]}),
        (pattern, {"entities": [0, 0, 0, 0, 0]}),
    ],
)
def test_each_input_reaches_the_result(build, change):
    network = build()
    assert not torch.equal(network(batch(SHORT)), network(batch(SHORT | change)))


def test_attention_sums_history_states():
    reader = ChunkReader(torch.zeros(2, 2), size=2, history_parts=1, dropout=0)
    reader.key.weight.data = torch.eye(2)
    states = torch.tensor([[[1.0, 0], [0, 1], [9, 9]]])
    history = History(states, torch.tensor([[True, True, False]]))
    context = reader.attend(torch.tensor([[[math.log(3), 0], [0, 0]]]), history)
    torch.testing.assert_close(context, torch.tensor([[[0.75, 0.25], [0.5, 0.5]]]))


def test_every_chunk_that_overlaps_the_rationale_counts():
    scores = FocusScores(
        chunks=torch.tensor([[0.5, 0.3, 0.2]]).log(),
        tokens=torch.tensor([[[0.1, 0.4], [0.1, 1e-9], [0.2, 0.2]]]).log(),
        positions=torch.tensor([[[0, 1], [2, -1], [3, 4]]]),
    )
    chunk_loss, token_loss = focus_losses(scores, torch.tensor([[1, 3]]))
    assert chunk_loss.item() == pytest.approx(-math.log(0.8))
    assert token_loss.item() == pytest.approx(-math.log(0.2))


def test_the_focus_network_learns_to_follow_the_evidence():
    after_first = SHORT | {"evidence_starts": [0, 0], "evidence_ends": [1, 0], "rationale": [1, 2]}
    examples, model = batch(after_first, SHORT), FocusLoss(focus(), token_weight=1)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
    for _ in range(30):
        optimizer.zero_grad()
        model(examples).backward()
        optimizer.step()
    assert model.network(examples).exp().diagonal().min() > 0.9
