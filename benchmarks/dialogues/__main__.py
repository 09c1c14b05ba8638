"""`python -m benchmarks.dialogues ask|score`."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from benchmarks.dialogues.figures import Row, counted, judged
from benchmarks.dialogues.texts import Sources, Text, draw_texts
from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import DEFAULT_ENGINE
from rasa_cqg.asking.questions import Plan, Question
from rasa_cqg.asking.reading_order import foci_in_reading_order
from rasa_cqg.passages.passage import Passage

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_PEER = "peer"
_PLAN = Plan(8)


@app.command()
def ask(
    run: Annotated[Path, typer.Argument(help="The .jsonl to write. A judge's sheet joins it.")],
    coqa_train: Annotated[str, typer.Option()],
    quac: Annotated[str, typer.Option()],
    fairytaleqa: Annotated[str, typer.Option(help="The validation stories.")],
    technical: Annotated[Path, typer.Option(help="A folder of HTML pages.")],
    seed: Annotated[int, typer.Option()],
    engine: Annotated[str, typer.Option(help=f"An engine, or {_PEER}.")] = DEFAULT_ENGINE,
    reading_order: Annotated[bool, typer.Option(help="In place of the learned focus.")] = False,
    per_genre: int = 5,
) -> None:
    """Ask about unseen texts, and print what can be counted."""
    texts = draw_texts(Sources(coqa_train, quac, fairytaleqa, technical), seed, per_genre)
    focus = foci_in_reading_order if reading_order else None
    asker = Asker.load(DEFAULT_ENGINE if engine == _PEER else engine, focus)
    dialogues = [list(asker.dialogue(Passage(text.text), _PLAN)) for text in tqdm(texts)]
    if engine == _PEER:
        dialogues = _in_the_peers_words(texts, dialogues)
    rows = list(map(_row, texts, dialogues))
    _write(run, rows)
    run.with_suffix(".md").write_text("\n".join(_sheet(texts, rows)), encoding="utf-8")
    _print(counted(rows))


@app.command()
def score(
    run: Path,
    verdicts: Annotated[
        Path | None, typer.Argument(help="Rows of id, valid, follow_up and fault, to add to RUN.")
    ] = None,
) -> None:
    """Print the whole table for a judged run."""
    rows = _read(run)
    if verdicts:
        by_id = {verdict.pop("id"): verdict for verdict in _read(verdicts)}
        for number, row in enumerate(rows, start=1):
            for turn, question in enumerate(row["questions"], start=1):
                if (id_ := f"{number}.{turn}") not in by_id:
                    raise typer.BadParameter(f"{verdicts} has no verdict for question {id_}.")
                question.update(by_id[id_])
        _write(run, rows)
    _print(judged(rows) | counted(rows))


def _in_the_peers_words(
    texts: Sequence[Text], dialogues: Sequence[list[Question]]
) -> list[list[Question]]:
    from benchmarks.peer import Peer  # Loads torch.

    peer, reworded = Peer(), []
    for text, questions in zip(tqdm(texts), dialogues, strict=True):
        passage, asked = Passage(text.text), list[Question]()
        for question in questions:
            history = [earlier.as_exchange(passage) for earlier in asked]
            wording = peer.question(text.text, history, question.answer_text(passage))
            asked.append(replace(question, text=wording))
        reworded.append(asked)
    return reworded


def _row(text: Text, questions: Sequence[Question]) -> Row:
    asked = [
        {
            "question": question.text,
            "answer": question.answer_text(Passage(text.text)),
            "fifth": 5 * sum(question.evidence) // (2 * len(text.text)),
        }
        for question in questions
    ]
    return {"genre": text.genre, "name": text.name, "requested": _PLAN.length, "questions": asked}


def _sheet(texts: Sequence[Text], rows: Sequence[Row]) -> Iterable[str]:
    """It does not say which system asked."""
    for number, (text, row) in enumerate(zip(texts, rows, strict=True), start=1):
        yield f"\n# Text {number}\n\n{text.text}\n"
        for turn, asked in enumerate(row["questions"], start=1):
            yield f"- {number}.{turn} {asked['question']} → {asked['answer']}"


def _read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _write(path: Path, rows: Sequence[Row]) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def _print(figures: dict[str, str]) -> None:
    print(*(f"{name}: {value}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    app()
