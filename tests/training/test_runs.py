"""`python -m training`, as real processes, on a tiny T5 with the real tokenizer."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import transformers
import yaml
from safetensors.torch import load_file

from rasa_cqg.asking.word_vectors import BASE_MODEL, BASE_REVISION
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.networks.tuned_t5 import merged_t5
from rasa_cqg.pretrained import pretrained_file
from tests.end_to_end.project import free_port, wait_until
from training.checkpoints import load_trained_weights
from training.t5.network import AdaptedT5
from training.t5.settings import T5Settings

ROOT = Path(__file__).parents[2]
NAMES = ["Ann", "Bob", "Carl", "Dora", "Emma", "Fred", "Gina", "Hugo"]


def story(name):
    text = f"{name} has a red kite. The kite flies on Sundays. It cost five dollars."
    turns = [
        ("Who has a kite?", name),
        ("When does it fly?", "on Sundays"),
        ("What did it cost?", "five dollars"),
    ]
    return {
        "id": name,
        "source": "mctest",
        "story": text,
        "questions": [{"input_text": q, "turn_id": n} for n, (q, _) in enumerate(turns, start=1)],
        "answers": [
            {"input_text": a, "span_start": text.index(a), "span_end": text.index(a) + len(a)}
            for _, a in turns
        ],
    }


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("training")
    torch.manual_seed(0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(
        **sizes, feed_forward_proj="gated-gelu", decoder_start_token_id=0
    )
    transformers.T5ForConditionalGeneration(config).save_pretrained(home / "base")
    shutil.copy(pretrained_file(BASE_MODEL, BASE_REVISION, "tokenizer.json"), home / "base")
    corpus = json.dumps({"data": list(map(story, NAMES))})
    (home / "corpus.json.gz").write_bytes(gzip.compress(corpus.encode()))
    schedule = {"budget_minutes": 0.05, "batch_size": 4, "learning_rate": 0.01}
    schedule |= {"validate_minutes": 0.02, "checkpoint_minutes": 0.002}
    shared = {"base_model": str(home / "base")}
    models = {
        "t5": {"lora_rank": 2},
        "ccnet": {"vector_size": 8, "hidden_size": 16, "output_tokens": 30, "dropout": 0},
        "answer-free": {"vector_size": 8, "hidden_size": 16, "pattern_sets": ["concept"]},
    }
    for name, model in models.items():
        run = {"schedule": schedule, "model": shared | model}
        (home / f"{name}.yml").write_text(yaml.safe_dump(run))
    return home


def start(home, *arguments, launcher=()):
    environment = {"RASA_CQG_CACHE": str(home / "cache"), "OMP_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, *launcher, "-m", "training", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(process):
    output, _ = process.communicate()
    assert process.returncode == 0, output
    return output


def training(home, name, work):
    data, config = home / "corpus.json.gz", home / f"{name}.yml"
    return "train", name, "--data", data, "--config", config, "--work", work


def predictions(home, name, folder, *options):
    out = folder.parent / "predictions.jsonl"
    arguments = ["--data", home / "corpus.json.gz", "--folder", folder, "--predictions", out]
    output = finish(start(home, "evaluate", name, *arguments, "--limit", 2, *options))
    return output, [json.loads(line) for line in out.read_text().splitlines()]


@pytest.fixture(scope="module")
def killed_and_resumed(home):
    """The output of the second start, and the model folder."""
    work = home / "work"
    first = start(home, *training(home, "t5", work))
    wait_until(lambda: list(work.glob("checkpoints/*.pt")) or first.poll() is not None)
    first.kill()
    first.communicate()
    return finish(start(home, *training(home, "t5", work))), work / "models/t5"


def test_a_killed_run_resumes_and_writes_a_whole_folder(killed_and_resumed):
    output, path = killed_and_resumed
    assert "Resuming after" in output
    [run] = ModelFolder.open(path).settings["runs"]
    assert run["data"]["held_out"]["dialogues"] == 1
    assert f"held-out loss {run['progress']['best_loss']:.4f}" in output
    card = (path / "README.md").read_text()
    assert all(fact in card for fact in ("corpus.json.gz", "mctest: MSR-LA", "0.05 minutes"))


def test_the_served_t5_is_the_trained_one(home, killed_and_resumed):
    folder = ModelFolder.open(killed_and_resumed[1])
    adapted = AdaptedT5(T5Settings(**folder.settings["model"]), frozen_dtype=torch.float32)
    inputs = {"input_ids": torch.tensor([[5, 9, 1]]), "decoder_input_ids": torch.tensor([[0, 7]])}
    untrained = adapted.t5(**inputs).logits
    load_trained_weights(adapted, load_file(folder.weights))
    merged = merged_t5(home / "base", folder)(**inputs).logits
    torch.testing.assert_close(merged, adapted.t5(**inputs).logits, atol=1e-3, rtol=1e-3)
    assert not torch.allclose(merged, untrained, atol=0.01)


@pytest.mark.slow
def test_evaluation_scores_the_turns_after_the_first_of_the_first_dialogues(
    home, killed_and_resumed
):
    output, rows = predictions(home, "t5", killed_and_resumed[1])
    assert re.search(r"BLEU-4: [\d.]+\n", output)
    assert [(row["id"], row["turn_id"]) for row in rows] == [
        (n, t) for n in NAMES[:2] for t in (2, 3)
    ]
    assert all(set(row) == {"id", "turn_id", "prediction"} for row in rows)


@pytest.mark.slow
def test_ccnet_learns_on_two_processes_and_draws_its_heat_map(home, tmp_path):
    # Without --multi_gpu, the launcher starts several processes only through MPI.
    launcher = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", "2"]
    launcher += ["--main_process_port", str(free_port())]
    finish(start(home, *training(home, "ccnet", tmp_path), "--minutes", 0.2, launcher=launcher))
    folder = tmp_path / "models/ccnet"
    assert ModelFolder.open(folder).settings["runs"][0]["hardware"].startswith("2 × ")
    _, rows = predictions(home, "ccnet", folder)
    assert [row["prediction"] for row in rows] == ["When does it fly?", "What did it cost?"] * 2

    picture = tmp_path / "map.png"
    arguments = ["--data", home / "corpus.json.gz", "--turn", 3, "--folder", folder]
    finish(start(home, "heat-map", *arguments, "--out", picture))
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_answer_free_model_learns_from_its_focus(home, tmp_path):
    finish(start(home, *training(home, "answer-free", tmp_path), "--minutes", 0.8))
    _, rows = predictions(home, "answer-free", tmp_path / "models/answer-free")
    assert [row["prediction"] for row in rows] == ["When does it fly?", "What did it cost?"] * 2
