"""The whole network and its beam search."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from rasa_cqg.asking.beam_search import BeamSearch
from rasa_cqg.asking.wording import padded, searched
from rasa_cqg.errors import ModelError
from rasa_cqg.networks.ccnet import Ccnet
from rasa_cqg.networks.wording_settings import CcnetSettings

END, TOKENS, PAIR = 1, 60, 5
SETTINGS = CcnetSettings(
    base_model="none", vector_size=12, hidden_size=16, output_tokens=3, feature_size=4, dropout=0.0
)
FEATURES = {"focus": 3, "rationale": 3, "answer": 3, "turn": 4}
SEARCH = BeamSearch(end=END, starts_word=np.ones(TOKENS, bool), max_tokens=4)
VARIANTS = list(itertools.product([False, True], repeat=2))


def network(**changes):
    torch.manual_seed(0)
    model = Ccnet(torch.randn(TOKENS, 12), replace(SETTINGS, **changes), FEATURES)
    model.choose_tokens(torch.tensor([[3, 4, END]]))
    return model.eval()


def example(seed, tokens=range(5, TOKENS)):
    """Its question is token 3, then the answer's token."""
    chance = random.Random(seed)
    passage = chance.sample(tokens, chance.randint(2, 9))
    place, turns = chance.randrange(len(passage)), chance.randint(1, 3)
    pairs = [chance.sample(tokens, chance.randint(2, PAIR)) for _ in range(turns)]
    return {
        "passage": passage,
        "focus": [1] + [2] * (len(passage) - 1),
        "rationale": [0] * place + [seed % 2] * (len(passage) - place),
        "answer": [int(index == place) for index in range(len(passage))],
        "turn": [turns],
        "history": [t for pair in [*pairs, [], []][:3] for t in (pair + [0] * PAIR)[:PAIR]],
        "question": [3, passage[place], END],
    }


def search(model, rows, openings=None, beam_search=SEARCH):
    found = searched(model, rows, openings or [[]] * len(rows), beam_search)
    return [[written.tokens for written in beams] for beams in found]


@pytest.mark.parametrize(("attention", "loss"), VARIANTS)
def test_padding_and_batch_mates_change_no_probability(attention, loss):
    model = network(history_attention=attention, question_word_loss=loss)
    rows = [example(seed) for seed in range(16)]
    rows[0]["question"] = [3, 4, 4, 4, END]

    together = model.decode(padded(rows)).losses

    alone = torch.cat([model.decode(padded([row])).losses for row in rows])
    torch.testing.assert_close(together, alone)


def test_batch_mates_change_no_question():
    model, rows = network(), [example(seed) for seed in range(4)]
    openings = [[], [4], [50, 3, 3], []]

    alone = [search(model, [row], [start])[0] for row, start in zip(rows, openings, strict=True)]

    assert search(model, rows, openings) == alone


@pytest.mark.parametrize(("attention", "loss"), VARIANTS)
def test_a_variant_has_its_own_parts_and_trains_them_all(attention, loss):
    model = network(history_attention=attention, question_word_loss=loss)

    model(padded([example(seed) for seed in range(4)])).backward()

    names = " ".join(model.state_dict())
    assert ("history_attention" in names, "question_word" in names) == (attention, loss)
    assert "table" not in names
    assert [name for name, weight in model.named_parameters() if not weight.grad.any()] == []


@pytest.mark.parametrize("penalty", [0.0, 1.0])
def test_a_wide_beam_ranks_questions_as_training_scores_them(penalty):
    model, row = network(), example(1, tokens=range(5, 14))
    tokens = {3, 4, *row["passage"], *row["history"]} - {0}
    questions = [list(q) for size in (1, 2) for q in itertools.product(tokens, repeat=size)]
    batch = padded([{**row, "question": [*question, END]} for question in questions])
    ranks = (
        model.decode(batch).log_probabilities.sum(1) / (batch["question"] != 0).sum(1) ** penalty
    )
    wide = replace(SEARCH, beams=len(questions), max_tokens=2, length_penalty=penalty)

    [found] = search(model, [row], beam_search=wide)

    assert found[:8] == [questions[index] for index in ranks.argsort(descending=True)[:8]]
    assert sorted(found) == sorted(questions)


def test_an_opening_is_forced_even_if_it_could_not_be_written():
    [found] = search(network(), [example(0, tokens=range(5, 20))], [[58, 59]])

    assert [question[:2] for question in found] == [[58, 59]] * 3
    assert len({tuple(question) for question in found}) == 3


def test_an_openings_last_word_does_not_grow():
    only_four = replace(SEARCH, starts_word=np.arange(TOKENS) == 4)

    [found] = search(network(), [example(0)], [[3]], only_four)

    assert [question[:2] for question in found] == [[3, 4]] * 3


def test_a_name_never_seen_in_training_is_copied():
    model, unseen = network(encoder_layers=1), range(45, TOKENS)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
    for step in range(70):
        optimizer.zero_grad()
        model(padded([example(16 * step + n, range(5, 45)) for n in range(16)])).backward()
        optimizer.step()
    rows = [example(seed, unseen) for seed in range(10)]

    assert [beams[0] for beams in search(model, rows)] == [row["question"][:2] for row in rows]


@pytest.mark.parametrize("change", [{"chunks": 0}, {"hidden_size": 7}, {"dropout": 1.0}])
def test_impossible_settings_are_named(change):
    with pytest.raises(ModelError, match=next(iter(change))):
        replace(SETTINGS, **change)
