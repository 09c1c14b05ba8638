import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.sentences import MAX_SENTENCE_WORDS, split_sentences
from rasa_cqg.passages.spans import Span


def sentences(text):
    return [span.of(text) for span in split_sentences(text)]


def test_abbreviations_and_decimals_end_no_sentence():
    assert sentences("Dr. Ruiz paid $3.50 for tea. She left 😀 at once.") == [
        "Dr. Ruiz paid $3.50 for tea.",
        "She left 😀 at once.",
    ]


@pytest.mark.parametrize("second", ["Tom left.", "“Go,” he said.", "I left.", "NASA knew."])
@pytest.mark.parametrize(
    "end",
    [
        *("in May", "to Ken", "to me", "no", "ill", "for art", "a fig", "iron ore", "16 mm"),
        *("Joan of Arc", "pens, ink, etc", "after World War I", "vitamin C", "more than I"),
    ],
)
def test_a_word_that_is_also_an_abbreviation_ends_a_sentence(end, second):
    assert sentences(f"It was {end}. {second}") == [f"It was {end}.", second]


@pytest.mark.parametrize(
    "sentence",
    [
        "Gen. Lee met Rep. Dingell, Col. Pohl and the Rev. King on Jan. 5 in St. Louis.",
        "See No. 5, No. IV, fig. B and Art. 12 of the U.S. Code.",
        "Smith et al. (2020) printed it, with pens, ink, etc. and paper.",
        "Peter I. Smith and J. K. Rowling met there.",
    ],
)
def test_an_abbreviation_that_is_also_a_word_ends_none(sentence):
    assert sentences(sentence) == [sentence]


def test_a_title_is_not_part_of_the_first_sentence():
    assert sentences("Owls\nOwls hunt at night.") == ["Owls", "Owls hunt at night."]


def test_a_long_quotation_is_split_into_its_sentences():
    found = sentences('He said, "' + "We rowed across the lake to the island. " * 10 + 'Go."')
    assert found[1] == "We rowed across the lake to the island."
    assert found[-1] == 'Go."'


@given(st.lists(st.sampled_from(["Owl", "é😀", ".", ". ", " ", "\n", '"', "word " * 70, "?", "("])))
def test_sentences_are_short_in_order_and_lose_nothing(parts):
    text = "".join(parts)
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(sentence.split()) <= MAX_SENTENCE_WORDS for sentence in found)


def test_a_span_widens_to_the_sentences_it_touches():
    passage = Passage("One is here. Two is here. Three is here.")
    assert passage.sentences_around(Span(13, 25)).of(passage.text) == "Two is here."
    assert passage.sentences_around(Span(4, 15)).of(passage.text) == "One is here. Two is here."
