import shutil

import pytest

from tests.end_to_end.project import Project


@pytest.fixture(scope="session")
def trained(tmp_path_factory, asker):
    """A copy of this repository's bot, after a plain `rasa train`."""
    project = Project.copy_of_ours(tmp_path_factory.mktemp("trained"))
    config = (project.path / "config.yml").read_text()
    project.run("rasa", "train")
    assert (project.path / "config.yml").read_text() == config
    return project.path


@pytest.fixture
def project(trained, tmp_path):
    project = Project(shutil.copytree(trained, tmp_path / "bot"))
    yield project
    project.kill_all()
