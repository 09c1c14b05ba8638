"""Making the quizzes of several files at once."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.cores import QUESTIONS_AT_ONCE
from rasa_cqg.asking.questions import Kind, Plan
from rasa_cqg.errors import TextError
from rasa_cqg.exports.quiz import Quiz
from rasa_cqg.passages.files import read_passage
from rasa_cqg.passages.passage import Passage


class QuizMaker:
    def __init__(self, plan: Plan, engine: str) -> None:
        self.plan, self._engine, self._is_closed = plan, engine, False
        self._workers = ThreadPoolExecutor(QUESTIONS_AT_ONCE)

    def begin(self, file: Path) -> "Future[Quiz]":
        """Its result raises `TextError` if the file gives no quiz."""
        try:
            if not (passage := read_passage(file)).text:
                raise TextError("The text is empty.")
        except TextError as error:
            failed = Future[Quiz]()
            failed.set_exception(error)
            return failed
        return self._workers.submit(self._quiz, self._asker, file, passage)

    def close(self) -> None:
        """After Ctrl+C or a closed pipe, it stops within a question."""
        self._is_closed = True
        self._workers.shutdown(cancel_futures=True)

    @cached_property
    def _asker(self) -> Asker:
        """A bad path does not wait for it. On the caller's thread, Ctrl+C can stop a download."""
        return Asker.load(self._engine)

    def _quiz(self, asker: Asker, file: Path, passage: Passage) -> Quiz:
        dialogue = asker.dialogue(passage, self.plan)
        if questions := list(takewhile(lambda _: not self._is_closed, dialogue)):
            return Quiz(file, passage, questions)
        if self.plan.kind is Kind.ANY:
            raise TextError("There is nothing to ask: it needs full sentences in English.")
        raise TextError(f'The text gave no "{self.plan.kind.value}" question.')
