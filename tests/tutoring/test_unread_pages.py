import pytest

from benchmarks.sample_documents import Picture, Placed, pdf_from_pages
from rasa_cqg.passages.library import Library
from rasa_cqg.tutoring.tutor import Tutor
from tests.tutoring.conversation import Conversation


@pytest.mark.parametrize("pages", [1, 8], ids=["shown", "too long to show"])
def test_a_quiz_opens_by_naming_the_scanned_pages(parts, asker, tmp_path, pages):
    line = "Station {} opened in the spring of 1905."
    text = [
        [Placed(line.format(20 * p + n), 700 - 30 * n) for n in range(20)] for p in range(pages)
    ]
    (tmp_path / "stations.pdf").write_bytes(pdf_from_pages([[Picture()], *text]))
    chat = Conversation(Tutor(asker=asker, **parts | {"library": Library(tmp_path)}))
    assert chat.say("quiz me on stations").count("Not read: page 1,") == 1
    assert chat.state.open_question
