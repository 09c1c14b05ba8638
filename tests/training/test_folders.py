import shutil

import pytest

from rasa_cqg.model_folders import ModelFolder
from training.errors import TrainingError
from training.folders import output_folder


def test_a_run_replaces_only_a_model_of_its_own_kind(tmp_path):
    out = shutil.copytree(ModelFolder.find("focus").path, tmp_path / "mine")
    assert output_folder("focus", out, tmp_path) == out
    with pytest.raises(TrainingError, match="no earlier t5 model's"):
        output_folder("t5", out, tmp_path)


def test_a_damaged_model_can_be_trained_again(tmp_path):
    out = shutil.copytree(ModelFolder.find("focus").path, tmp_path / "models/focus")
    (out / "weights.safetensors").unlink()
    assert output_folder("focus", None, tmp_path) == out


@pytest.mark.parametrize("name", ["README.md", "settings.json", "weights.safetensors"])
def test_a_users_own_file_is_not_replaced(tmp_path, name):
    (tmp_path / "notes.txt").write_text("Mine")
    assert output_folder("t5", tmp_path, tmp_path) == tmp_path
    (tmp_path / name).write_text("[]")
    with pytest.raises(TrainingError, match=name):
        output_folder("t5", tmp_path, tmp_path)
    with pytest.raises(TrainingError, match="is a file"):
        output_folder("t5", tmp_path / name, tmp_path)
