"""From a message, as it was typed, to a move. It depends on the state, and calls no model."""

import re

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.words import content_words
from rasa_cqg.tutoring.commands import MAX_COMMAND_CHARACTERS, agreement_in, command_in, plain
from rasa_cqg.tutoring.messages import is_long, is_new_text
from rasa_cqg.tutoring.moves import Ask, Bring, Command, Move, Reply
from rasa_cqg.tutoring.own_questions import repeats
from rasa_cqg.tutoring.quiz_requests import request_in
from rasa_cqg.tutoring.replies import is_own_question, is_question, matches_answer, without_hedge
from rasa_cqg.tutoring.state import Quiz, State

_MAX_REPLY_CHARACTERS = 3000
_SLASH_COMMAND = re.compile(r"/[A-Za-z_]\w*(?:@[\d.]+)?\s*(?:\{.*)?", re.DOTALL)
_ONE_MORE = re.compile(
    r"(?:(?:give me|gimme) )?(?:another(?: one)?|(?:one )?more)(?: please| pls)?"
)
_I_SAID = re.compile(r"(?:(?:but|no|hey|wait) )*i (?:just |already )?(?:said|wrote|typed) (.+)")


def move_in(message: str, state: State) -> Move:
    if state.proposed and (agrees := agreement_in(message)) is not None:
        return Command.SWITCH_TEXT if agrees else Command.KEEP_TEXT
    if state.quiz and state.open_question:
        return _during_a_question(message, state.quiz, state.open_question)
    return _between_rounds(message, state)


def _during_a_question(message: str, quiz: Quiz, question: Question) -> Move:
    if len(message) > _MAX_REPLY_CHARACTERS:
        return request_in(message) or Bring(message)
    if matches_answer(message, question, quiz.passage):
        return Reply(message)
    if repeats(message, question) and not command_in(message):
        return Ask(message)
    if _asks_for_one_more_hint(message, quiz, question):
        return Command.HINT
    # To "How many questions are on the test?", "10 questions" is a reply.
    is_a_count = "question" in content_words(question.text) and not is_long(message, 3)
    if move := _command(message, quiz) or (None if is_a_count else request_in(message)):
        return move
    if is_own_question(message, question, quiz.passage):
        return Ask(message)
    if is_new_text(message, question, quiz.passage):
        return Bring(message)
    return Reply(without_hedge(message))


def _asks_for_one_more_hint(message: str, quiz: Quiz, question: Question) -> bool:
    """To "Are there more or fewer?", "more" is a reply."""
    has_had_one = quiz.open and quiz.open.hints
    is_offered = "or" in plain(question.text).split()
    return bool(has_had_one and not is_offered and _ONE_MORE.fullmatch(plain(message)))


def _between_rounds(message: str, state: State) -> Move:
    if not message.strip() or message.strip() in (state.offered or ()):
        return Bring(message)
    if move := request_in(message) or _command(message, state.quiz):
        is_next = move is Command.SKIP and "next" in plain(message)
        return Command.GO_ON if is_next else move
    if message.strip(" .!").lower() == "more":
        return Command.GO_ON
    if state.quiz and is_question(message):
        return Ask(message)
    if state.quiz and (agrees := agreement_in(message)) is not None:
        return Command.GO_ON if agrees else Command.STOP
    return Bring(message)


def _command(message: str, quiz: Quiz | None) -> Command | None:
    if command := command_in(message):
        return command
    if _SLASH_COMMAND.fullmatch(message.strip()):
        return Command.UNKNOWN
    return Command.I_WAS_RIGHT if quiz and _quotes_last_reply(message, quiz) else None


def _quotes_last_reply(message: str, quiz: Quiz) -> bool:
    """As in "but I said Paris", after "Paris" was marked wrong."""
    items = [*quiz.closed[-1:], *([quiz.open] if quiz.open and quiz.open.attempts else [])]
    claim = _I_SAID.fullmatch(plain(message[:MAX_COMMAND_CHARACTERS]))
    if not (claim and items and (quoted := content_words(claim[1]))):
        return False
    return any(quoted <= content_words(attempt.reply) for attempt in items[-1].attempts)
