import re
from pathlib import Path

from rasa_cqg.bot.template import template_files

SETTINGS = (Path(__file__).parents[1] / "pyproject.toml").read_text()


def test_another_python_has_no_dependency_to_fetch_before_it_is_refused():
    listed = re.search(r"^dependencies = \[(.*?)^\]", SETTINGS, re.M | re.S)[1]
    requirements = re.findall(r'"(.+)"', listed)
    assert requirements
    assert [each for each in requirements if "; python_version == '3.10'" not in each] == []


def test_the_wheel_takes_every_file_of_the_bot():
    packaged = re.findall(r'^"(.+)" = "rasa_cqg/bot_template/\1"$', SETTINGS, re.M)
    assert set(packaged) == {name.parts[0] for name in template_files()}
