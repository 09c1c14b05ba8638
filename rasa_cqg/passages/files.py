"""The one reader: a file or an upload, in any format, becomes a passage."""

import pkgutil
from pathlib import Path, PurePath

from rasa_cqg.errors import TextError
from rasa_cqg.passages.cleaning import clean_blocks
from rasa_cqg.passages.limits import MAX_FILE_BYTES, check_size
from rasa_cqg.passages.passage import Passage

# Each names a module of `formats` with a `read_blocks(content)`, which is imported on use.
FORMATS = {
    ".txt": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "slides",
}
_PICTURES = {".bmp", ".gif", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_UNSUPPORTED = {".doc", ".epub", ".jsonl", ".odp", ".odt", ".pages", ".ppt", ".rtf", ".xlsx"}
_ADVICE = "Save it as txt, Markdown, HTML, PDF, DOCX or PPTX."


def read_passage(path: Path) -> Passage:
    return read_document(read_file(path), path.name)


def read_document(content: bytes, name: str) -> Passage:
    """`name` only tells the format. Nothing that the document links to is opened."""
    check_size(len(content), MAX_FILE_BYTES)
    if not content:
        return Passage("")
    module = FORMATS.get(_suffix(content, name), "plain")
    read_blocks = pkgutil.resolve_name(f"rasa_cqg.passages.formats.{module}:read_blocks")
    return Passage(clean_blocks(read_blocks(content)))


def read_file(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read() if path.is_file() else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise TextError(f"The file cannot be opened: {error.strerror}.") from None


def _suffix(content: bytes, name: str) -> str:
    # These two can decode as text, and their markup would then be asked about.
    if content.startswith(b"%PDF-"):
        return ".pdf"
    suffix = ".rtf" if content.startswith(rb"{\rtf") else PurePath(name).suffix.lower()
    if suffix in _PICTURES:
        raise TextError("The file is a picture or a scan. Run it through OCR to get its text.")
    if suffix in _UNSUPPORTED:
        raise TextError(f"A {suffix} file cannot be read as a text. {_ADVICE}")
    return suffix
