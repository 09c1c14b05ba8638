"""The files of this repository's own bot, from which every other bot project is made."""

from pathlib import Path
from typing import Any

import yaml

_PACKAGE = Path(__file__).parents[1]
# A wheel holds them inside the package; a checkout holds them beside it.
_PACKAGED, CHECKOUT = _PACKAGE / "bot_template", _PACKAGE.parent
_TOP_FILES = ("actions.py", "config.yml", "credentials.yml", "domain.yml", "endpoints.yml")

LIBRARY = Path("bot_project/passages")


def is_checkout() -> bool:
    return not _PACKAGED.is_dir()


def template_folder() -> Path:
    return CHECKOUT if is_checkout() else _PACKAGED


def template_files() -> dict[Path, bytes]:
    """By their paths within a project."""
    folder = template_folder()
    paths = [*(folder / name for name in _TOP_FILES), *sorted(folder.glob("bot_project/**/[!.]*"))]
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def template_domain() -> dict[str, Any]:
    domain: dict[str, Any] = yaml.safe_load((template_folder() / "domain.yml").read_bytes())
    return domain
