from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.passages.chunks import split_chunks
from rasa_cqg.passages.spans import Span


def chunk_texts(text, count, within=None):
    return [chunk.of(text) for chunk in split_chunks(text, count, within)]


def test_word_i_of_n_is_in_chunk_i_times_count_over_n():
    assert chunk_texts(" a b  c\nd e f g ", 5) == ["a b", "c", "d e", "f", "g"]


def test_a_span_is_cut_with_offsets_into_the_whole_text():
    assert split_chunks("a b c d e f", 2, Span(2, 9)) == [Span(2, 5), Span(6, 9)]


def test_no_chunk_is_empty():
    assert chunk_texts("one two", 5) == ["one", "two"]
    assert chunk_texts(" \n", 5) == []
    assert chunk_texts("one two", 5, Span(0, 0)) == []


@given(st.text("ab \n"), st.integers(1, 10))
def test_chunks_share_out_every_word_evenly(text, count):
    chunks = [chunk.split() for chunk in chunk_texts(text, count)]
    assert [word for chunk in chunks for word in chunk] == text.split()
    assert len(chunks) == min(count, len(text.split()))
    assert all(abs(len(one) - len(other)) <= 1 for one in chunks for other in chunks)
