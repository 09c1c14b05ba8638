"""What ONNX Runtime serves in int8, beside what Transformers computes in full."""

import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import save_file

from rasa_cqg.asking import t5_conversion
from rasa_cqg.asking.int8_export import export_in_int8
from rasa_cqg.asking.sessions import Session
from rasa_cqg.asking.t5_network import T5Network
from rasa_cqg.asking.tokens import VOCABULARY_SIZE
from rasa_cqg.asking.word_vectors import BASE_MODEL, BASE_REVISION
from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.deberta_positions import fix_positions
from rasa_cqg.networks.tuned_t5 import keep_blocks, merged_t5
from rasa_cqg.pretrained import pretrained_file

pytestmark = pytest.mark.filterwarnings("ignore")
SOURCES = [[5, 9, 1], [*range(40, 80), 1]]


def tiny_t5():
    torch.manual_seed(0)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 3, "num_heads": 2}
    config = transformers.T5Config(**sizes, feed_forward_proj="gated-gelu")
    model = transformers.T5ForConditionalGeneration(config)
    for stack in (model.encoder, model.decoder):
        torch.nn.init.normal_(stack.block[0].layer[0].SelfAttention.relative_attention_bias.weight)
    return model


@pytest.fixture(scope="module")
def t5(tmp_path_factory):
    """In full, and as served. It has lost a block of its decoder."""
    home = tmp_path_factory.mktemp("t5")
    tiny_t5().save_pretrained(home / "base")
    shutil.copy(pretrained_file(BASE_MODEL, BASE_REVISION, "tokenizer.json"), home / "base")
    folder = ModelFolder(
        home, {"model": {"lora_alpha": 1, "lora_rank": 1, "decoder_blocks": [0, 2]}}
    )
    save_file({}, folder.weights)
    t5_conversion.convert(home / "base", folder, home)
    return merged_t5(home / "base", folder).eval(), T5Network(home)


def served_steps(network, sources, targets):
    """`targets` is (batch, beams, steps). The result has the vocabulary as one more axis."""
    decoding = network.decoding(sources, beams=targets.shape[1])
    steps, state = [], decoding.state
    for tokens in np.moveaxis(targets, -1, 0):
        log_probabilities, state = decoding.step(tokens.copy(), state)
        steps.append(log_probabilities)
    return np.stack(steps, axis=2)


def test_each_beam_of_a_served_t5_gets_the_full_models_probabilities(t5):
    full, network = t5
    targets = np.random.default_rng(0).integers(3, 1000, (2, 3, 12))

    served = served_steps(network, SOURCES, targets)

    for source, beams, steps in zip(SOURCES, targets, served, strict=True):
        logits = full(torch.tensor([source] * 3), decoder_input_ids=torch.tensor(beams)).logits
        expected = logits.log_softmax(-1)[..., :VOCABULARY_SIZE].detach().numpy()
        assert np.abs(steps - expected).mean() < 0.04 * expected.std()


def test_batch_mates_change_nothing_in_a_served_t5(t5):
    targets = np.random.default_rng(1).integers(3, 1000, (2, 2, 5))

    together = served_steps(t5[1], SOURCES, targets)

    alone = served_steps(t5[1], SOURCES[:1], targets[:1])
    np.testing.assert_array_equal(together[:1], alone)


@pytest.mark.parametrize("kept", [[], [1, 2], [0, 3], [0, 2, 1], [0, 0], [0, "1"]])
def test_blocks_that_a_t5_cannot_keep_are_refused(kept):
    with pytest.raises(ModelError, match="encoder_blocks must rise from 0 to at most 2"):
        keep_blocks(tiny_t5(), {"encoder_blocks": kept})


def test_a_huge_token_drowns_no_other_and_the_largest_sums_do_not_overflow(tmp_path):
    layer = torch.nn.Linear(256, 4)
    torch.nn.init.ones_(layer.weight)
    inputs = torch.tensor([[1e4], [0.01], [-3.0], [0.0]]).expand(-1, 256).contiguous()
    expected = layer(inputs).detach().numpy()

    export_in_int8(torch.nn.Sequential(layer), {"x": inputs[:2]}, {"x": [0]}, tmp_path / "n.onnx")

    [served] = Session(tmp_path / "n.onnx")(inputs.numpy())
    np.testing.assert_allclose(served, expected, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("length", [1, 2, 7, 30])
def test_fixed_positions_change_nothing_in_deberta(length):
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(
        vocab_size=50,
        hidden_size=16,
        intermediate_size=16,
        initializer_range=0.5,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=32,
        relative_attention=True,
        share_att_key=True,
        position_buckets=8,
        pos_att_type=["p2c", "c2p"],
    )
    model, ids = transformers.DebertaV2Model(config).eval(), torch.randint(1, 50, (1, length))
    expected = model(ids).last_hidden_state

    fix_positions(model, max_tokens=30)

    assert hasattr(model.encoder.layer[0].attention.self, "position_bias")
    torch.testing.assert_close(model(ids).last_hidden_state, expected, atol=1e-4, rtol=1e-4)
