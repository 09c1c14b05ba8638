"""`rasa-cqg results`: what each learner answered, as CSV."""

import asyncio
import os
import sys
import warnings
from pathlib import Path

from rasa_cqg.cli.project import find_project
from rasa_cqg.errors import CqgError
from rasa_cqg.exports.output_file import check_output, save


def export_results(output: Path | None) -> None:
    if output:
        output = output.absolute()
        check_output(output, [])
    # The store's path, like the others in endpoints.yml, is relative to the bot's folder.
    os.chdir(find_project())
    # Rasa's dependencies warn of their own age, and undo any filter that would stop them.
    with warnings.catch_warnings(record=True):
        from rasa_cqg.bot.launch.results import stored_results
        from rasa_cqg.bot.web.results import results_csv

        rows, unreadable = asyncio.run(stored_results())
    if output:
        save(output, results_csv(rows))
    else:
        sys.stdout.buffer.write(results_csv(rows))
    if unreadable:
        raise CqgError(f"Conversations left out, which need a newer rasa-cqg: {unreadable}.")
    if not rows:
        print("Nobody has answered a question yet.", file=sys.stderr)
