from itertools import combinations

import pytest

from rasa_cqg.asking.checks import Candidate
from rasa_cqg.asking.questions import Question
from rasa_cqg.asking.reader import Reader
from rasa_cqg.asking.round_trip import as_read
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage("The town is small. Its bridge was built by José Núñez in 1902 for $12,500.")
SENTENCE = PASSAGE.sentences[1]


@pytest.fixture(scope="module")
def reader():
    return Reader(ModelFolder.find("answers"))


def answer_after_reading(reader, question, answer):
    start = PASSAGE.text.index(answer)
    asked = Question(question, Span(start, start + len(answer)), SENTENCE)
    read = as_read(Candidate(asked, PASSAGE, []), reader)
    return read and read.answer_text(PASSAGE)


def test_it_chooses_whole_and_separate_facts(reader):
    found = reader.worth_asking(PASSAGE, SENTENCE, 3)
    assert not any(a.span.overlaps(b.span) for a, b in combinations(found, 2))
    assert {"José Núñez", "$12,500"} <= {span.of(PASSAGE.text) for span, *_ in found}
    assert 0.5 < sum(answer.probability for answer in found) <= 1.001


def test_a_sentence_without_words_has_no_answer(reader):
    assert reader.worth_asking(Passage("… — !"), Span(0, 5), 3) == []


def test_a_confirmed_answer_gets_the_edges_that_its_question_calls_for(reader):
    assert answer_after_reading(reader, "Who built the bridge?", "José") == "José Núñez"


@pytest.mark.parametrize("question", ["When was the bridge built?", "Who painted the church?"])
def test_a_question_that_leads_elsewhere_is_not_confirmed(reader, question):
    assert answer_after_reading(reader, question, "José Núñez") is None
