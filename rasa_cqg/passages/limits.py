"""How much is read. Each limit is checked before the work that it bounds."""

from rasa_cqg.errors import TextError

MAX_FILE_BYTES = 500 * 10**6
# Of a text or HTML file, or of an Office file's unpacked XML. Pictures are never unpacked.
MAX_MARKUP_BYTES = 50 * 10**6
MAX_PAGES = 5_000
MAX_TAGS = 2_000_000
MAX_WORDS = 1_000_000
MAX_CHARACTERS = 10 * MAX_WORDS


def check_size(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise TextError(f"{what} is larger than the limit of {limit // 10**6} MB.")


def check_marks(count: int, what: str) -> None:
    if count > MAX_TAGS:
        raise TextError(f"The file has more than the limit of {MAX_TAGS:,} {what}. Split it up.")


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise TextError(f"The text is longer than the limit of {MAX_WORDS:,} words. Split it up.")


def check_length(text: str) -> None:
    words = text.split(maxsplit=MAX_WORDS)
    check_words(len(words))
    if sum(map(len, words)) > MAX_CHARACTERS:
        raise TextError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
