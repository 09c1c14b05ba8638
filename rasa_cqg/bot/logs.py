"""Keeping learners' words out of the logs."""

import logging
import traceback
import warnings

from rasa_cqg.errors import CqgError

# By the event that quotes the message: one that starts with a slash, and one whose client left.
_QUOTING_LOGGERS = {
    "rasa.shared.core.training_data.story_reader.yaml_story_reader": "message.parsing.failed",
    "rasa.core.channels.rest": "rest.message.received.timeout",
}


def described(error: BaseException) -> str:
    """Without its message unless it is ours: others quote rows, requests and arguments."""
    causes, cause = [], error
    while True:
        is_ours = isinstance(cause, CqgError) and cause.args
        causes.append(str(cause) if is_ours else type(cause).__name__)
        if not cause.__cause__:
            return f"{', from '.join(causes)}\n{''.join(traceback.format_tb(error.__traceback__))}"
        cause = cause.__cause__


def keep_words_out_of_rasas_log() -> None:
    # An action server that fails sends the whole conversation back, inside its error.
    logging.getLogger("rasa.core.processor").addFilter(_without_error_message)
    for name in _QUOTING_LOGGERS:
        logging.getLogger(name).addFilter(_quotes_no_message)
    # This one too quotes a message that starts with a slash.
    warnings.filterwarnings("ignore", "Failed to parse arguments in line")


def _without_error_message(record: logging.LogRecord) -> bool:
    is_debugging = logging.getLogger(record.name).isEnabledFor(logging.DEBUG)
    if record.exc_info and (error := record.exc_info[1]) and not is_debugging:
        record.msg, record.args = f"{record.getMessage()} {described(error)}", None
        record.exc_info = None
    return True


def _quotes_no_message(record: logging.LogRecord) -> bool:
    return _QUOTING_LOGGERS[record.name] not in record.getMessage()
