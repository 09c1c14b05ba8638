"""Reading a text from a file."""

from pathlib import Path

import charset_normalizer

from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import MAX_CHARACTERS, clean_text
from rasa_cqg.passages.passage import Passage

_MAX_BYTES = 4 * MAX_CHARACTERS
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# These can decode as text, and their markup would then be asked about.
_MARKUP_SUFFIXES = {".htm", ".html", ".pdf", ".rtf"}


def read_passage(path: Path) -> Passage:
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise TextError(f"The file cannot be opened: {error.strerror}.") from None
    if len(content) > _MAX_BYTES:
        raise TextError(f"The file is larger than the limit of {_MAX_BYTES // 10**6} MB.")
    decoded = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS).best()
    if decoded is None or "\0" in str(decoded) or path.suffix.lower() in _MARKUP_SUFFIXES:
        raise TextError("The file is not plain text. Save it as a .txt file in UTF-8.")
    return Passage(clean_text(str(decoded)))
