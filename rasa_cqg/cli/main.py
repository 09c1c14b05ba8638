"""The commands and their options. Each imports its own code, so that the others start quickly."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from rasa_cqg.asking.engines import DEFAULT_ENGINE, ENGINES
from rasa_cqg.asking.questions import DEFAULT_LENGTH, Kind, Plan
from rasa_cqg.errors import CqgError
from rasa_cqg.exports.formats import FORMATS

app = typer.Typer(
    help="Follow-up questions about any text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

EngineOption = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        envvar="RASA_CQG_ENGINE",
        help=f"What words the questions: {' or '.join(ENGINES)}.",
    ),
]


@app.command()
def chat(
    file: Annotated[Path | None, typer.Argument(help="A text to be quizzed on.")] = None,
    engine: EngineOption = DEFAULT_ENGINE,
) -> None:
    """Be quizzed in this terminal."""
    from rasa_cqg.cli.chat import run_chat

    run_chat(file, engine)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 5005, or a free one.")
    ] = None,
    engine: EngineOption = DEFAULT_ENGINE,
) -> None:
    """Serve the web page and the REST channel."""
    from rasa_cqg.cli.servers import running_bot

    with running_bot(host=host, port=port, engine=engine) as bot:
        print(f"REST: {bot.rest_url}\nLog: {bot.log}")
        if bot.has_page:
            print(f"Web page: {bot.page_url}")
        print("Press Ctrl+C to stop.", flush=True)
        bot.wait()


@app.command()
def results(
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write here instead of printing."),
    ] = None,
) -> None:
    """Print or export every learner's results as CSV."""
    from rasa_cqg.cli.results import export_results

    export_results(output)


@app.command()
def quiz(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="txt, Markdown, HTML, PDF, DOCX or PPTX files."),
    ],
    length: Annotated[
        int, typer.Option("-n", min=1, metavar="N", help="Questions for each file.")
    ] = DEFAULT_LENGTH,
    engine: EngineOption = DEFAULT_ENGINE,
    kind: Annotated[Kind, typer.Option(help="The word that questions start with.")] = Kind.ANY,
    standalone: Annotated[
        bool, typer.Option("--standalone", help="No question leans on the one before it.")
    ] = False,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Another number gives another quiz.")
    ] = 0,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help=f"{', '.join(FORMATS)}. By default, what the suffix of -o says, or text.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help="Write here instead of printing."),
    ] = None,
) -> None:
    """Print or export questions, answers and evidence for each file."""
    from rasa_cqg.cli.quiz import export_quizzes

    plan = Plan(length, kind, standalone=standalone, seed=seed)
    if not export_quizzes(files, plan=plan, engine=engine, format_name=format_name, output=output):
        raise typer.Exit(1)


@app.command()
def grade(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE.jsonl", help="Rows of question, references, answer and optional evidence."
        ),
    ],
) -> None:
    """Print each row with its verdict: correct, partial or incorrect."""
    from rasa_cqg.cli.grade import print_verdicts

    if not print_verdicts(file):
        raise typer.Exit(1)


def main() -> None:
    for stop in (signal.SIGTERM, signal.SIGHUP):
        # Unwinds like Ctrl+C does, so that the servers are stopped.
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except CqgError as error:
        sys.exit(f"error: {error}")
