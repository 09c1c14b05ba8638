from rasa_cqg.asking.answering import Answerer
from rasa_cqg.passages.passage import Passage
from tests.tutoring.conversation import CANAL

FILLER = "The ships sailed on, and the sailors opened their books. " * 5000
BOOK = Passage(f"{FILLER}\n\n{CANAL.text}\n\n{FILLER}")


def test_an_answer_is_found_in_the_middle_of_a_book(answerer):
    found = answerer.answer("how long is the panama canal", BOOK)
    assert "82 kilometres" in found.answer.of(BOOK.text)
    assert found.evidence.of(BOOK.text) == "It is about 82 kilometres long."


def test_only_a_few_short_parts_of_a_book_are_read():
    read = []

    class Silent:
        def answer(self, question, passage, stretch):
            read.append(stretch.end - stretch.start)

    assert Answerer(Silent()).answer("Why did the sailors open their books?", BOOK) is None
    assert 0 < sum(read) < 1000
