"""What DOCX and PPTX share: each is a ZIP of XML parts and media."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml.etree import LxmlError

from rasa_cqg.errors import TextError
from rasa_cqg.passages.limits import MAX_MARKUP_BYTES, check_length, check_size

_MAX_PARTS = 30_000
# Office wraps an encrypted file in the container of its old formats.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
# A run's text, or else something that parts two words.
_TEXT = re.compile(rb"<(?:[wa]:t(?: [^<>]*)?>([^<]+)|/[wa]:p>|[wa]:(?:tab|br|cr)\b)")
_DAMAGE = (
    BadZipFile,
    zlib.error,
    LxmlError,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    AttributeError,
    TypeError,
    RuntimeError,
)


@contextmanager
def office_package(content: bytes, kind: str) -> Iterator[BytesIO]:
    """The package with its media emptied. A failure to parse it is reported as damage."""
    if content.startswith(_OLD_CONTAINER):
        raise TextError(
            "The file is encrypted. Save a copy without the password."
            if _ENCRYPTED_STREAM in content
            else f"The file is encrypted or in an old Office format. Save it as a plain {kind}."
        )
    try:
        yield _without_media(content)
    except _DAMAGE as error:
        raise TextError(f"The file is damaged, or is not a {kind} file.") from error


def _without_media(content: bytes) -> BytesIO:
    slim = BytesIO()
    with ZipFile(BytesIO(content)) as source, ZipFile(slim, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > _MAX_PARTS:
            raise TextError(f"The file has more than the limit of {_MAX_PARTS:,} parts.")
        sizes = {
            name: part.file_size if name.lower().endswith((".xml", ".rels")) else 0
            for name, part in parts.items()
        }
        check_size(sum(sizes.values()), MAX_MARKUP_BYTES, "Unpacked, the file's text")
        texts: list[bytes] = []
        for name, size in sizes.items():
            # No more than the declared size is unpacked, even if that is false.
            with source.open(name) as part:
                markup = part.read(size)
            texts += [text or b" " for text in _TEXT.findall(markup)]
            target.writestr(name, markup)
    # Parsing a file that is past the limit would take seconds.
    check_length(b"".join(texts).decode(errors="replace"))
    return slim
