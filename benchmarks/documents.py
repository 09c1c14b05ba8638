"""Reading each format, at the size of a chapter and of a book. `python -m benchmarks.documents`."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from time import process_time

from benchmarks.sample_documents import WRITERS
from rasa_cqg.passages.files import read_document

SIZES = (5_000, 100_000)


def time_documents(sizes: Sequence[int] = SIZES) -> dict[str, dict[int, float]]:
    """CPU seconds to read and clean a file, by format and by its number of words."""
    texts = sorted((Path(__file__).parent / "texts").glob("*.txt"))
    paragraphs = [part.strip() for text in texts for part in text.read_text().split("\n\n")]
    mean_words = sum(len(paragraph.split()) for paragraph in paragraphs) // len(paragraphs)
    seconds: dict[str, dict[int, float]] = {}
    for suffix, write in WRITERS.items():
        name, seconds[suffix] = f"sample.{suffix}", {}
        read_document(write("Sample", paragraphs), name)  # Imports the format's library.
        for words in sizes:
            content = write("Sample", list(islice(cycle(paragraphs), words // mean_words)))
            started = process_time()
            read_document(content, name)
            seconds[suffix][words] = process_time() - started
    return seconds


if __name__ == "__main__":
    for suffix, by_size in time_documents().items():
        print(suffix, *(f"{words:,} words: {s:.3f} s" for words, s in by_size.items()), sep="\t")
