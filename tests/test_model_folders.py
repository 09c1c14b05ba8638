import json
import shutil

import pytest

from rasa_cqg.cache import cached_folder
from rasa_cqg.errors import ModelError
from rasa_cqg.model_folders import ModelFolder

DAMAGE = {
    "settings.json is missing": shutil.rmtree,
    "weights.safetensors is missing": lambda folder: (folder / "weights.safetensors").unlink(),
    "weights.safetensors is damaged": lambda f: (f / "weights.safetensors").write_bytes(b"cut"),
    "settings.json cannot be read": lambda folder: (folder / "settings.json").write_text("{"),
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ModelFolder.find("t5").path, tmp_path / "t5")


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_folder_says_how_to_restore_it(folder, cause):
    DAMAGE[cause](folder)
    with pytest.raises(ModelError, match=f"{cause}.*git restore models/t5"):
        ModelFolder.open(folder)


def test_a_later_format_is_refused(folder):
    settings = json.loads((folder / "settings.json").read_text())
    (folder / "settings.json").write_text(json.dumps({**settings, "format": 99}))
    with pytest.raises(ModelError, match="newer release"):
        ModelFolder.open(folder)


def test_own_models_come_before_the_shipped_ones(folder, monkeypatch):
    monkeypatch.setenv("RASA_CQG_MODELS", str(folder.parent))
    assert ModelFolder.find("t5").path == folder


def test_an_interrupted_build_is_made_again_and_a_whole_one_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_CQG_CACHE", str(tmp_path))

    def interrupted(out):
        (out / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("model", interrupted)
    built = cached_folder("model", lambda out: (out / "whole").touch())
    assert [file.name for file in built.iterdir()] == ["whole"]
    assert cached_folder("model", interrupted) == built
