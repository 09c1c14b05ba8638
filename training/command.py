"""Running a training command line."""

import argparse
import sys

from rasa_cqg.errors import CqgError


def run_command(parser: argparse.ArgumentParser) -> None:
    """Calls the parsed `command`. A fault that the user can mend ends it with one line."""
    arguments = parser.parse_args()
    try:
        arguments.command(arguments)
    except (CqgError, OSError) as error:
        sys.exit(f"error: {error}")
