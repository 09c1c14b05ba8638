"""`python -m training train|evaluate MODEL`, and `python -m training compare|heat-map`."""

import argparse
import math
import sys
from pathlib import Path

from training.command import run_command
from training.folders import named_folder, output_folder
from training.tasks import TASKS, task_class


def main() -> None:
    try:
        run_command(_parser())
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command resumes a run from its last checkpoint.")


def _train(arguments: argparse.Namespace) -> None:
    from training.train import Run

    name = arguments.model
    run = Run.plan(
        name,
        config=arguments.config or Path(__file__).parent / "runs" / f"{name}.yml",
        data=arguments.data,
        work=arguments.work,
        minutes=arguments.minutes,
    )
    if arguments.prepare_only:
        print(f"The arrays are in {run.prepare()}.")
        return
    out = output_folder(name, arguments.out, arguments.work)
    run.train(out, start_from=arguments.start_from, stage_minutes=arguments.stage_minutes)


def _evaluate(arguments: argparse.Namespace) -> None:
    from training.corpora.dialogues import split_by_story
    from training.corpora.files import corpus_path, read_corpus
    from training.model_writer import write_settings

    name, limit = arguments.model, arguments.limit
    folder = named_folder(name, arguments.folder)
    dialogues = read_corpus(*arguments.data)
    if arguments.held_out:
        _, dialogues = split_by_story(dialogues)
    if arguments.predictions:
        arguments.predictions.touch()  # A bad path should fail before the work, not after.

    task = task_class(name)
    report = task(task.Settings(**folder.settings["model"])).evaluate(
        folder, dialogues[:limit], arguments.given
    )
    part = "held-out stories of " if arguments.held_out else ""
    first = f"first {limit} dialogues of " if limit and limit < len(dialogues) else ""
    files = ", ".join(corpus_path(file).name for file in arguments.data)
    heading = f"{first}{part}{files}, {report.setting}"
    scores = {"Targets": len(report.rows), **report.scores}
    print(f"{name}: {heading}", *(f"{key}: {value}" for key, value in scores.items()), sep="\n")
    if arguments.predictions:
        report.write_predictions(arguments.predictions)
    if arguments.record:
        folder.settings["scores"][heading] = scores
        write_settings(folder.path, folder.settings)


def _compare(arguments: argparse.Namespace) -> None:
    from training.compare import comparison
    from training.corpora.files import read_corpus

    for line in comparison(arguments.predictions, read_corpus(arguments.data)):
        print(line, flush=True)


def _draw_heat_map(arguments: argparse.Namespace) -> None:
    from rasa_cqg.asking.ccnet_engine import CcnetEngine
    from training.ccnet.heat_map import cue_for, draw, history_heat_map
    from training.corpora.files import read_corpus

    cue = cue_for(read_corpus(arguments.data), arguments.dialogue, arguments.turn)
    heat_map = history_heat_map(CcnetEngine(named_folder("ccnet", arguments.folder)), cue)
    draw(heat_map, arguments.out)
    print(f"{heat_map.question}\nThe heat map is in {arguments.out}.")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training")
    commands = parser.add_subparsers(required=True, metavar="{train,evaluate,compare,heat-map}")

    train = commands.add_parser("train", help="train a model and write its folder")
    train.set_defaults(command=_train)
    train.add_argument("model", choices=TASKS)
    train.add_argument(
        "--data", nargs="+", default=["coqa-train"], help="files (default: download CoQA)"
    )
    train.add_argument("--config", type=Path, help="a run file (default: training/runs/MODEL.yml)")
    train.add_argument("--out", type=Path, help="the model folder (default: WORK/models/MODEL)")
    train.add_argument("--work", type=Path, default=Path("runs"), help="for arrays and checkpoints")
    train.add_argument("--minutes", type=float, help="the budget, in place of the run file's")
    train.add_argument(
        "--stage-minutes", type=float, default=math.inf, help="pause the run after this long"
    )
    train.add_argument("--start-from", type=Path, help="a model folder to continue from")
    train.add_argument("--prepare-only", action="store_true", help="write the arrays and stop")

    evaluate = commands.add_parser("evaluate", help="score a model")
    evaluate.set_defaults(command=_evaluate)
    evaluate.add_argument("model", choices=TASKS)
    evaluate.add_argument(
        "--data", nargs="+", default=["coqa-dev"], help="files (default: download CoQA dev)"
    )
    evaluate.add_argument("--limit", type=_count, metavar="N", help="the first N dialogues only")
    evaluate.add_argument("--predictions", type=Path, metavar="OUT.jsonl", help="write them here")
    evaluate.add_argument("--folder", type=Path, help="a model folder (default: the one in use)")
    evaluate.add_argument("--given", help="what the model is given; see docs/evaluation.md")
    evaluate.add_argument("--held-out", action="store_true", help="the held-out stories only")
    evaluate.add_argument("--record", action="store_true", help="add the scores to the card")

    compare = commands.add_parser("compare", help="put predictions beside the trivial baselines")
    compare.set_defaults(command=_compare)
    compare.add_argument("predictions", nargs="+", type=Path, help="files that `evaluate` wrote")
    compare.add_argument("--data", default="coqa-dev", help="a file (default: download CoQA dev)")

    draw = commands.add_parser("heat-map", help="draw CCNet's attention over the history")
    draw.set_defaults(command=_draw_heat_map)
    draw.add_argument("--data", default="coqa-dev", help="a file (default: download CoQA dev)")
    draw.add_argument("--dialogue", metavar="ID", help="its id (default: the file's first)")
    draw.add_argument("--turn", type=_count, required=True, help="counting from 1")
    draw.add_argument("--folder", type=Path, help="a model folder (default: the one in use)")
    draw.add_argument("--out", type=Path, default=Path("heat-map.png"), help=".png, .svg or .pdf")
    return parser


if __name__ == "__main__":
    main()
