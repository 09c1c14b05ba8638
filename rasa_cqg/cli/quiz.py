"""`rasa-cqg quiz`: a dialogue for each file, without Rasa."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from tqdm import tqdm

from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.questions import Kind, Plan
from rasa_cqg.errors import CqgError, TextError
from rasa_cqg.exports.formats import choose_format
from rasa_cqg.exports.output_file import check_output, path_for_partial, save
from rasa_cqg.exports.quiz import Quiz
from rasa_cqg.passages.files import read_passage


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

    quizzes = []
    for quiz in _quizzes(files, plan, engine):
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


def _quizzes(files: Sequence[Path], plan: Plan, engine: str) -> Iterator[Quiz]:
    asker = cache(lambda: Asker.load(engine))  # A bad path should not wait for the model.
    # None shows the bar on a terminal only.
    for file in tqdm(files, unit="file", leave=False, disable=None if len(files) > 1 else True):
        try:
            quiz = _quiz(file, plan, asker)
        except TextError as error:
            _note(f"{file}: {error}")
            continue
        yield quiz
        if len(quiz.questions) < plan.length:
            _note(
                f"{file}: The text gave {len(quiz.questions)} of {plan.length} questions. "
                "No other passed the checks."
            )


def _quiz(file: Path, plan: Plan, asker: Callable[[], Asker]) -> Quiz:
    passage = read_passage(file)
    if not passage.text:
        raise TextError("The text is empty.")
    if passage.notice:
        _note(f"{file}: {passage.notice}")
    if questions := list(asker().dialogue(passage, plan)):
        return Quiz(file, passage, questions)
    if plan.kind is Kind.ANY:
        raise TextError("There is nothing to ask: it needs full sentences in English.")
    raise TextError(f'The text gave no "{plan.kind.value}" question.')


def _print(content: bytes) -> None:
    with tqdm.external_write_mode():
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
