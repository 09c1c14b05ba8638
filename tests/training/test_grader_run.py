"""`python -m training.grading train`, as a real process, on a tiny DeBERTa."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import torch
import transformers
import yaml
from tokenizers import Tokenizer

from rasa_cqg.asking.encoders import Encoder, Entailment
from rasa_cqg.grading.grader import Grader
from rasa_cqg.grading.verdicts import Verdict
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.pretrained import pretrained_file
from tests.training.test_runs import NAMES, ROOT, story
from training.checkpoints import load_trained_weights
from training.entailment import AdaptedEntailment, AdapterSettings

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("grader")
    base = ModelFolder.find("grader").settings["model"]["entailment"].values()
    config = transformers.AutoConfig.from_pretrained(pretrained_file(*base, "config.json").parent)
    sizes = {"hidden_size": 24, "pooler_hidden_size": 24, "intermediate_size": 32}
    config.update({**sizes, "num_hidden_layers": 2, "initializer_range": 0.2})
    torch.manual_seed(0)
    transformers.DebertaV2ForSequenceClassification(config).save_pretrained(home / "base")
    shutil.copy(pretrained_file(*base, "tokenizer.json"), home / "base")

    student = {"corpus": "sciEntsBank", "split": "train", "label": "correct"}
    student |= {"question": "Why does it float?", "references": ["It is light."], "answer": "air"}
    asked = {f"answer{number}": "" for number in range(1, 7)} | {"attribute1": "action"}
    asked |= {"question": "What did she do?", "answer1": "wept", "answer4": "cried"}
    run = {
        "schedule": {"budget_minutes": 0.03, "batch_size": 8, "learning_rate": 0.02},
        "model": {"base_model": str(home / "base"), "lora_rank": 2, "frozen_layers": 1},
    }
    (home / "coqa.json").write_text(json.dumps({"data": list(map(story, NAMES))}))
    (home / "semeval.jsonl").write_text(json.dumps(student))
    (home / "tales.jsonl").write_text(json.dumps({"questions": [asked]}))
    (home / "run.yml").write_text(yaml.safe_dump(run))
    return home


def train(home):
    options = {"coqa": "coqa.json", "semeval": "semeval.jsonl", "fairytaleqa": "tales.jsonl"}
    options |= {"config": "run.yml", "work": "work"}
    done = subprocess.run(
        [sys.executable, "-m", "training.grading", "train"]
        + [f"--{option}={home / name}" for option, name in options.items()],
        cwd=ROOT,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout, ModelFolder.open(home / "work/models/grader")


@pytest.fixture(scope="module")
def folder(home):
    return train(home)[1]


def test_the_folder_grades_and_a_second_start_changes_nothing(home, folder):
    assert Grader(folder).grade("What is it?", ["a kite"], "the ocean") is Verdict.INCORRECT
    output, again = train(home)
    assert "Resuming" in output
    assert again.settings == folder.settings


def test_the_served_model_is_the_tuned_one(home, folder):
    settings = AdapterSettings(base_model=str(home / "base"), lora_rank=2, frozen_layers=1)
    network = AdaptedEntailment(settings, frozen_dtype=torch.float32).eval()
    pair = "Who has a kite? Ann does.", "Who has a kite? Bob."
    ids = Tokenizer.from_file(str(home / "base/tokenizer.json")).encode(*pair).ids
    untuned = network.log_odds(torch.tensor([ids])).item()
    [checkpoint] = home.glob("work/checkpoints/*/checkpoint.pt")
    load_trained_weights(network, torch.load(checkpoint)["weights"])
    tuned = network.log_odds(torch.tensor([ids])).item()

    served = Entailment(Encoder(settings.base_model, None, folder.weights))(*pair).log_odds
    assert served == pytest.approx(tuned, abs=0.1)
    assert served != pytest.approx(untuned, abs=0.1)
