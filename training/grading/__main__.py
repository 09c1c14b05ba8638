"""`python -m training.grading train|evaluate`."""

import argparse
from pathlib import Path

from training.command import run_command
from training.folders import named_folder

_RUN_FILE = Path(__file__).parents[1] / "runs" / "grader.yml"


def main() -> None:
    run_command(_parser())


def _train(arguments: argparse.Namespace) -> None:
    from training.entailment import AdapterSettings
    from training.folders import output_folder
    from training.grading.sources import Data
    from training.grading.tuning import Tuning
    from training.run_file import read_run_file

    out = output_folder("grader", arguments.out, arguments.work)
    schedule, settings = read_run_file(arguments.config, AdapterSettings)
    data = Data(arguments.coqa, arguments.semeval, arguments.fairytaleqa)
    tuning = Tuning(settings, schedule, data, arguments.work)
    if arguments.until == "arrays":
        print(f"The arrays are in {tuning.prepare()}.")
        return
    tuning.run()
    if arguments.until == "adapter":
        print(f"The adapter is in {tuning.adapter}.")
        return

    from training.grading.train import write_grader

    write_grader(tuning, out)
    print(f"The model is in {out}.")


def _evaluate(arguments: argparse.Namespace) -> None:
    from rasa_cqg.grading.grader import Grader
    from training.grading.evaluate import score_table

    grader = Grader(named_folder("grader", arguments.folder))
    for line in score_table(
        grader,
        coqa_replies=arguments.coqa_replies,
        nq301=arguments.nq301,
        semeval=arguments.semeval,
    ):
        print(line, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m training.grading")
    commands = parser.add_subparsers(required=True, metavar="{train,evaluate}")

    train = commands.add_parser("train", help="train the grader and write its folder")
    train.set_defaults(command=_train)
    train.add_argument("--coqa", default="coqa-train", help="a file (default: download CoQA)")
    train.add_argument("--semeval", type=Path, required=True, help="SemEval-2013 task 7, as JSONL")
    train.add_argument(
        "--fairytaleqa", type=Path, nargs="+", required=True, help="files with a story on each line"
    )
    train.add_argument("--config", type=Path, default=_RUN_FILE, help="a run file")
    train.add_argument("--out", type=Path, help="the model folder (default: WORK/models/grader)")
    train.add_argument("--work", type=Path, default=Path("runs"), help="for arrays and checkpoints")
    train.add_argument("--until", choices=["arrays", "adapter"], help="stop after this step")

    evaluate = commands.add_parser("evaluate", help="print the grader's scores")
    evaluate.set_defaults(command=_evaluate)
    for option in ("--coqa-replies", "--nq301", "--semeval"):
        evaluate.add_argument(option, type=Path, metavar="FILE.jsonl")
    evaluate.add_argument("--folder", type=Path, help="a model folder (default: the one in use)")
    return parser


if __name__ == "__main__":
    main()
