"""`rasa-cqg chat`: the bot in a terminal. Unlike in `rasa shell`, the bot can speak first."""

import hashlib
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import prompt_toolkit
import typer
from filelock import BaseFileLock, FileLock, Timeout

from rasa_cqg.cli.servers import LOOPBACK, Bot, running_bot
from rasa_cqg.errors import TextError
from rasa_cqg.exports.prepared import PreparedQuiz, read_prepared
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.quiz_files import is_quiz_file
from rasa_cqg.tutoring.texts import as_message, message_text

_ID_PREFIX = "chat-"
_LEAVE = "/stop"


def run_chat(file: Path | None, engine: str) -> None:
    try:
        pasted = as_message(_read(file)) if file else None
    except TextError as error:
        raise TextError(f"{file}: {error}") from None
    print("Starting the bot.", file=sys.stderr)
    with (
        running_bot(host=LOOPBACK, port=0, engine=engine, resume_prefix=_ID_PREFIX) as bot,
        suppress(EOFError, KeyboardInterrupt),
    ):
        print(f"Bot loaded. Type {_LEAVE} or press Ctrl+D to leave; a quiz can be resumed later.")
        conversation, lock, message = _open_conversation(bot, pasted)
        try:
            while message.strip() != _LEAVE:
                for reply in bot.send(conversation, message):
                    typer.secho(reply, fg=typer.colors.BRIGHT_BLUE)
                message = _prompt("Your input -> ")
        finally:
            lock.release()


def _read(file: Path) -> PreparedQuiz:
    """A plain text has no questions yet."""
    if is_quiz_file(file):
        return _choose(read_prepared(file))
    if not (passage := read_passage(file)).text:
        raise TextError("The text is empty.")
    return PreparedQuiz(file.stem, passage, ())


def _choose(quizzes: list[PreparedQuiz]) -> PreparedQuiz:
    if len(quizzes) == 1:
        return quizzes[0]
    numbered = {str(number): quiz for number, quiz in enumerate(quizzes, start=1)}
    print("\n".join(f"  {number}. {quiz.title}" for number, quiz in numbered.items()))
    while (choice := _prompt(f"Which quiz? [1-{len(quizzes)}] ").strip()) not in numbered:
        print("Type one of those numbers.")
    return numbered[choice]


def _open_conversation(bot: Bot, pasted: str | None) -> tuple[str, BaseFileLock, str]:
    """Its id, the lock that keeps another chat out of it, and the message that opens it."""
    digest = message_text(pasted).digest if pasted else None
    for quiz in bot.quizzes:
        if digest in {None, quiz["text_sha256"]} and (lock := _claim(bot, quiz["conversation"])):
            if quiz["is_open"] and _wants_to_resume(quiz):
                return quiz["conversation"], lock, "repeat"
            lock.release()
            break
    # Ids sort by age, and cannot be guessed by another client of the same store.
    conversation = f"{_ID_PREFIX}{time.time_ns()}-{secrets.token_hex(16)}"
    lock = _lock(bot, conversation)
    lock.acquire()
    return conversation, lock, f"Quiz me on this text:\n{pasted}" if pasted else "/greet"


def _lock(bot: Bot, conversation: str) -> BaseFileLock:
    # Hashed, since a REST client may have chosen the id.
    name = hashlib.sha256(conversation.encode()).hexdigest()[:16]
    return FileLock(bot.project / ".rasa" / "locks" / f"{name}.lock", timeout=0)


def _claim(bot: Bot, conversation: str) -> BaseFileLock | None:
    lock = _lock(bot, conversation)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def _wants_to_resume(quiz: dict[str, Any]) -> bool:
    place = f"at question {quiz['number']}" if quiz["number"] else "reviewing what you missed"
    print(
        f'You have an unfinished quiz on "{quiz["title"]}": '
        f"{place}, with {quiz['right']} out of {quiz['asked']} right."
    )
    return not _prompt("Resume it? [Y/n] ").strip().lower().startswith("n")


def _prompt(text: str) -> str:
    # prompt_toolkit keeps a pasted text of several paragraphs as one message.
    return prompt_toolkit.prompt(text) if sys.stdin.isatty() else input(text)
