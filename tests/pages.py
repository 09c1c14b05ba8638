"""The examples in the docs, so that tests can follow the pages themselves."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def snippets(page, *languages):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```$", (DOCS / page).read_text(), re.M | re.S)
    found = [code for language, code in blocks if language in languages]
    assert found, f"{page} has no {languages} example"
    return found
