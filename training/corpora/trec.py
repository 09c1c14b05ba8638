"""Li and Roth's labelled questions: one `COARSE:fine question` a line."""

from training.corpora.files import corpus_path
from training.errors import TrainingError

CLASS_NAMES = {
    "ABBR": "abbreviation",
    "ENTY": "entity",
    "DESC": "description",
    "HUM": "human",
    "LOC": "location",
    "NUM": "number",
}


def read_trec(data: str) -> tuple[list[str], list[str]]:
    """The questions of a file, or of an official one by name, and their coarse classes."""
    path = corpus_path(data)
    # The official file has one Latin-1 letter, which the classifier can do without.
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    questions, classes = [], []
    for number, line in enumerate(lines, start=1):
        match line.split(maxsplit=1):
            case []:
                continue
            case [label, question] if (coarse := label.partition(":")[0]) in CLASS_NAMES:
                questions.append(question)
                classes.append(CLASS_NAMES[coarse])
            case _:
                raise TrainingError(
                    f"{path}, line {number}: expected a class ({', '.join(CLASS_NAMES)}) and a "
                    'question, as in "HUM:ind Who wrote it ?".'
                )
    if len(set(classes)) < 2:
        raise TrainingError(f"{path} needs questions of at least two classes.")
    return questions, classes
