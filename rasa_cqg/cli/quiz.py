"""`rasa-cqg quiz`: a dialogue for each file, without Rasa."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from rasa_cqg.asking.cores import share_cores
from rasa_cqg.asking.questions import Plan
from rasa_cqg.cli.quiz_maker import QuizMaker
from rasa_cqg.errors import CqgError, TextError
from rasa_cqg.exports.formats import choose_format
from rasa_cqg.exports.output_file import check_output, path_for_partial, save
from rasa_cqg.exports.quiz import Quiz


def export_quizzes(
    files: Sequence[Path], *, plan: Plan, engine: str, format_name: str | None, output: Path | None
) -> bool:
    """Whether every file gave a quiz. One that does not is named, and the rest go on."""
    output = None if output == Path("-") else output
    export = choose_format(format_name, output)
    if output:
        check_output(output, files)
    elif export.is_binary and sys.stdout.isatty():
        raise CqgError(f"This format cannot be printed. Add -o quiz{export.suffix}.")
    if export.is_shuffled:
        plan = plan._replace(standalone=True)

    if len(files) > 1:
        share_cores()
    quizzes = []
    with closing(QuizMaker(plan, engine)) as maker:
        for quiz in _quizzes(files, maker):
            quizzes.append(quiz)
            if not output and export.is_appendable:
                _print(export.write([quiz]))
    is_complete = len(quizzes) == len(files)
    if quizzes and output:
        target = output if is_complete else path_for_partial(output)
        save(target, export.write(quizzes))
        if target != output:
            _note(f"{output} is unchanged, since a file failed. The other quizzes are in {target}.")
    elif quizzes and not export.is_appendable:
        _print(export.write(quizzes))
    return is_complete


def _quizzes(files: Sequence[Path], maker: QuizMaker) -> Iterator[Quiz]:
    begun = [(file, maker.begin(file)) for file in files]
    # None shows the bar on a terminal only.
    for file, future in tqdm(begun, unit="file", leave=False, disable=len(files) == 1 or None):
        try:
            quiz = future.result()
        except TextError as error:
            _note(f"{file}: {error}")
            continue
        if quiz.passage.notice:
            _note(f"{file}: {quiz.passage.notice}")
        yield quiz
        if len(quiz.questions) < maker.plan.length:
            _note(
                f"{file}: The text gave {len(quiz.questions)} of {maker.plan.length} questions. "
                "No other passed the checks."
            )


def _print(content: bytes) -> None:
    with tqdm.external_write_mode():
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
