"""Reading a corpus file, plain or gzipped, and downloading the official ones."""

import gzip
import json
import shutil
import urllib.request
import zlib
from pathlib import Path

from tqdm import tqdm

from training.corpora import coqa, fairytaleqa, quac, quiz_design, written
from training.corpora.dialogues import Dialogue
from training.corpora.records import field
from training.errors import TrainingError

OFFICIAL_FILES = {
    "coqa-train": "https://nlp.stanford.edu/data/coqa/coqa-train-v1.0.json",
    "coqa-dev": "https://nlp.stanford.edu/data/coqa/coqa-dev-v1.0.json",
    "quac-train": "https://s3.amazonaws.com/my89public/quac/train_v0.2.json",
    "quac-dev": "https://s3.amazonaws.com/my89public/quac/val_v0.2.json",
    "trec-train": "https://cogcomp.seas.upenn.edu/Data/QA/QC/train_5500.label",
    "trec-test": "https://cogcomp.seas.upenn.edu/Data/QA/QC/TREC_10.label",
}
DOWNLOADS = Path("runs/data")
# By a key that only that layout has. A record with none of them is CoQA's.
_READERS = {
    **dict.fromkeys(quac.ARTICLE_KEYS, quac.read_article),
    "sections": fairytaleqa.read_story,
    "answer_span": quiz_design.read_group,
    "text_sha256": written.read_dialogue,
}


def read_corpus(*data: str) -> list[Dialogue]:
    """The dialogues of files in any corpus's layout, or of `OFFICIAL_FILES` by name."""
    dialogues = [dialogue for file in data for dialogue in _read_one(file)]
    try:
        return written.with_their_texts(dialogues)
    except ValueError as error:
        raise TrainingError(f"In {error}.") from None


def _read_one(data: str) -> list[Dialogue]:
    dialogues = _read_file(corpus_path(data))
    if data == "coqa-train":
        # The official files share some stories, and dev scores mean nothing if those are learnt.
        dev_stories = {dialogue.story_key for dialogue in read_corpus("coqa-dev")}
        return [dialogue for dialogue in dialogues if dialogue.story_key not in dev_stories]
    return dialogues


def corpus_path(data: str) -> Path:
    if data in OFFICIAL_FILES:
        return download(OFFICIAL_FILES[data], DOWNLOADS)
    if not Path(data).is_file():
        names = ", ".join(OFFICIAL_FILES)
        raise TrainingError(f"There is no file {data}. To download one, choose from {names}.")
    return Path(data)


def download(url: str, folder: Path) -> Path:
    path = folder / url.rsplit("/", 1)[-1]
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    try:
        with urllib.request.urlopen(url, timeout=60) as response, partial.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            with tqdm.wrapattr(response, "read", total=size or None, desc=path.name) as counted:
                shutil.copyfileobj(counted, file)
        if partial.stat().st_size < size:
            raise OSError("the connection closed early")
    except OSError as error:
        raise TrainingError(
            f"Could not download {url}: {error}. If you have that file, copy it to {path}."
        ) from None
    return partial.replace(path)


def _read_file(path: Path) -> list[Dialogue]:
    try:
        content = path.read_bytes()
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        if ".jsonl" in path.suffixes:
            document = {"data": [json.loads(line) for line in content.splitlines() if line.strip()]}
        else:
            document = json.loads(content)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise TrainingError(f"{path} cannot be read as JSON or gzipped JSON: {error}") from None
    dialogues = []
    try:
        for number, record in enumerate(field(document, "data", list), start=1):
            keys = record if isinstance(record, dict) else ()
            read = next((_READERS[key] for key in keys if key in _READERS), coqa.read_story)
            dialogues += read(record, number)
    except ValueError as error:
        raise TrainingError(f"{path}: {error}.") from None
    return dialogues
