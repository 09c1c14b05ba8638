"""Each of CCNet's equations, worked out on tensors small enough for paper."""

from math import e, exp, log, tanh

import pytest
import torch
from torch import nn, tensor
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from rasa_cqg.networks.bilstm import BiLstm, final_states
from rasa_cqg.networks.coattention import CoAttention
from rasa_cqg.networks.context_gate import ContextGate
from rasa_cqg.networks.copy_output import CopyOutput
from rasa_cqg.networks.frozen_vectors import FrozenVectors
from rasa_cqg.networks.history_attention import HistoryAttention
from rasa_cqg.networks.joint_keys import JointKeys
from rasa_cqg.networks.masking import marked_tokens, masked_mean, preceding
from rasa_cqg.networks.memory import HistoryWords, Memory
from rasa_cqg.networks.question_word import QuestionWordLoss
from rasa_cqg.networks.source_attention import SourceAttention


@pytest.fixture(autouse=True)
def _seeded_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def zeroed(module):
    for weight in module.parameters():
        weight.zero_()
    return module


def assert_close(found, expected):
    torch.testing.assert_close(found, torch.as_tensor(expected, dtype=found.dtype))


def memory_of(tokens, keys):
    tokens = tensor([tokens])
    return Memory(tokens, preceding(tokens), states=keys, keys=keys, summary=keys[:, 0])


@pytest.mark.parametrize("lengths", [[5, 2, 1], [2, 3, 1] * 11 + [9, 7]], ids=["whole", "split"])
def test_bilstm_equals_torchs_own_on_packed_rows(lengths):
    ours = BiLstm(3, 4, layers=2, dropout=0.0)
    reference = nn.LSTM(3, 2, num_layers=2, bidirectional=True, batch_first=True)
    for layer in range(2):
        for suffix, lstm in (("", ours.forwards[layer]), ("_reverse", ours.backwards[layer])):
            for name, weight in lstm.named_parameters():
                getattr(reference, f"{name[:-1]}{layer}{suffix}").copy_(weight)
    inputs = torch.randn(len(lengths), max(lengths), 3)
    mask = torch.arange(max(lengths)) < tensor(lengths)[:, None]

    packed, (last, _) = reference(pack_padded_sequence(inputs, lengths, True, False))

    assert_close(ours(inputs, mask), pad_packed_sequence(packed, batch_first=True)[0])
    assert_close(final_states(ours(inputs, mask), mask), torch.cat([last[2], last[3]], dim=1))


def test_marked_tokens_and_their_mean():
    mask = tensor([[False, True, True], [False, False, False]])
    assert marked_tokens(tensor([[4, 5, 6], [7, 8, 9]]), mask).tolist() == [[5, 6], [0, 0]]
    assert_close(masked_mean(torch.arange(6.0).view(2, 3, 1), mask), [[1.5], [0]])


def test_coattention_is_normalised_over_the_rationale():
    coattention = CoAttention(2)
    coattention.match.weight.copy_(tensor([[0, log(3)], [0, 0]]))
    rationale = tensor([[[1.0, 0], [0, 1], [9, 9]]])

    found = coattention(tensor([[[0.0, 1], [2, 0]]]), rationale, tensor([[True, True, False]]))

    # W P is (log 3, 0) and then (0, 0), so the weights are (3/4, 1/4) and then (1/2, 1/2).
    assert_close(found, [[[0.75, 1.25], [2.5, 0.5]]])


def test_a_history_word_is_weighted_by_its_pair_and_normalised_with_the_passage():
    joint = JointKeys(1)
    for layer in joint.children():
        layer.weight.fill_(1)
    keys = joint(
        passage=tensor([[[1.0], [2]]]).log(),
        words=tensor([[[[1.0], [2]], [[4], [9]]]]).log(),
        pairs=tensor([[[3.0], [2]]]).log(),
    )
    memory = memory_of([5, 6, 7, 8, 9, 0], keys)

    weights, _ = zeroed(SourceAttention(1))(torch.ones(1, 1, 1), tensor([[0]]), memory)

    assert_close(weights, tensor([[[1, 2, 1 * 3, 2 * 3, 4 * 2, 0]]]) / 20)


def test_coverage_moves_attention_on_and_costs_what_is_read_twice():
    attention = zeroed(SourceAttention(1))
    attention.coverage.bias.fill_(-4 * log(3))
    memory = memory_of([5, 6], tensor([[[3.0], [1]]]).log())

    weights, losses = attention(torch.ones(1, 2, 1), tensor([[0, 0]]), memory)

    # The second step's scores are 3 × 3^-3 and 1 × 3^-1.
    assert_close(weights, [[[0.75, 0.25], [0.25, 0.75]]])
    assert_close(losses, [[0, 0.25 + 0.25]])


def test_attention_favours_the_token_after_the_one_just_written():
    attention = zeroed(SourceAttention(1))
    attention.continuation.bias.fill_(log(2))
    memory = memory_of([5, 6, 7], torch.zeros(1, 3, 1))

    weights, _ = attention(torch.ones(1, 2, 1), tensor([[0, 6]]), memory)

    assert_close(weights, [[[1 / 3, 1 / 3, 1 / 3], [0.25, 0.25, 0.5]]])


def test_word_then_sentence_attention():
    attention = zeroed(HistoryAttention(1))
    for score in attention.children():
        for layer in score.children():
            layer.weight[0, 0] = 1  # So each score is tanh(h + x).
    states = tensor([[[[0.0], [1]], [[2], [7]], [[7], [7]]]])
    mask = tensor([[[True, True], [True, False], [False, False]]])

    reading = attention(tensor([[[0.5]]]), HistoryWords(states, mask))

    second_word = exp(tanh(1.5)) / (exp(tanh(0.5)) + exp(tanh(1.5)))
    first_pair = exp(tanh(0.5 + second_word)) / (exp(tanh(0.5 + second_word)) + exp(tanh(2.5)))
    assert_close(reading.word_weights[0, :2, 0], [[1 - second_word, second_word], [1, 0]])
    assert_close(reading.pair_weights, [[[first_pair, 1 - first_pair, 0]]])
    assert_close(reading.context, [[[first_pair * second_word + (1 - first_pair) * 2]]])


def test_both_history_attentions_move_with_the_decoder_state():
    history = HistoryWords(3 * torch.randn(1, 2, 3, 4), torch.ones(1, 2, 3, dtype=torch.bool))
    attention, hidden = HistoryAttention(4), 3 * torch.randn(1, 2, 4)
    words = attention(hidden, history).word_weights
    # With one word a pair, the pairs' weights cannot move merely because the words' did.
    pairs = attention(hidden, HistoryWords(*(part[:, :, :1] for part in history))).pair_weights

    assert (words[:, :, 0] - words[:, :, 1]).abs().max() > 0.01
    assert (pairs[:, 0] - pairs[:, 1]).abs().max() > 0.01


def test_gate():
    gate = zeroed(ContextGate(1, 1, 1))
    gate.gate.weight.copy_(tensor([[log(3), 0]]))
    gate.aim.weight.fill_(2)
    gate.source.weight.fill_(-1)

    assert_close(gate(tensor([1.0]), tensor([4.0])), [tanh(0.25 * 2 + 0.75 * -4)])


def test_copy_mixes_generating_with_attention():
    output = CopyOutput(FrozenVectors(torch.randn(9, 2)), size=1, output_tokens=2)
    output.choose_vocabulary(torch.bincount(tensor([3, 3, 3, 4, 4, 5]), minlength=9))
    zeroed(output).bias.copy_(tensor([0.2, 0.5, 0.3]).log())
    output.copy_share.weight.fill_(log(3))  # λ is 3/4.
    source, attention = tensor([[4, 7, 7]]), tensor([[0.4, 0.5, 0.1]])
    generated, both, copied, neither = 0.5 / 4, 0.3 / 4 + 0.4 * 0.75, 0.6 * 0.75, 0.2 / 4

    scored = output(torch.ones(4, 1), attention, source, wanted=tensor([3, 4, 7, 8]))
    candidates = output.candidates(source, forced=tensor([8]))
    offered = output.distribution(torch.ones(1, 1, 1), attention[None], candidates)

    assert output.vocabulary.tolist() == [0, 3, 4]
    assert candidates.tokens.tolist() == [0, 3, 4, 7, 8]
    assert_close(scored.exp(), [generated, both, copied, neither])
    assert_close(offered.exp(), [[[0, generated, both, copied, 0]]])


def test_question_word_loss_has_eleven_words_and_other():
    loss = zeroed(QuestionWordLoss(1))
    loss.choose_words(torch.arange(14))
    loss.classify.weight[:2, 0] = tensor([1.0, 2])

    found = loss(torch.ones(3, 1), first_tokens=tensor([13, 12, 2]))

    assert loss.words.tolist() == list(range(13, 2, -1))
    assert_close(found, log(e + e**2 + 10) - tensor([2.0, 0, 1]))
