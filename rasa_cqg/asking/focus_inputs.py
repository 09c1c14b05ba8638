"""What the focus and pattern networks read, shared by training and serving."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from rasa_cqg.asking.questions import HISTORY_TURNS, Exchange
from rasa_cqg.asking.tagging import Tagger, token_tags
from rasa_cqg.asking.tokens import SENTINELS, PieceTokenizer, Tokens
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

Inputs = dict[str, list[int]]

_START, _QUESTION, _ANSWER = SENTINELS[:3]
_QUESTION_TOKENS = 16
_ANSWER_TOKENS = 8
# More than a chunk of any CoQA passage has. It bounds the time spent on a line with no spaces.
_CHUNK_CHARACTERS = 2000


@dataclass(frozen=True)
class ChunkedText:
    """The part of the focus network's input that stays the same from turn to turn."""

    tokens: Tokens
    chunk_sizes: list[int]
    sentence_starts: list[int]

    @classmethod
    def read(
        cls, tokenizer: PieceTokenizer, passage: Passage, chunks: Sequence[Span]
    ) -> "ChunkedText":
        parts = [_chunk_tokens(tokenizer, passage, chunk) for chunk in chunks]
        tokens = Tokens(
            [token for part in parts for token in part.ids],
            [offset for part in parts for offset in part.offsets],
        )
        first = bisect_right(passage.sentences, chunks[0].start, key=lambda span: span.start)
        stop = bisect_left(passage.sentences, chunks[-1].end, key=lambda span: span.start)
        starts = [token_span(tokens, sentence).start for sentence in passage.sentences[first:stop]]
        return cls(tokens, [len(part.ids) for part in parts], starts)


def focus_inputs(
    tokenizer: PieceTokenizer,
    text: ChunkedText,
    history: Sequence[Exchange],
    evidence: Sequence[Span | None],
) -> Inputs:
    """Each row may be padded with zeros. `rasa_cqg.networks.focus` describes them."""
    recent_first = [token_span(text.tokens, span) for span in reversed(evidence) if span]
    # The network looks at the last few one by one, so empty spans stand in for missing ones.
    recent_first += [Span(0, 0)] * (HISTORY_TURNS - len(recent_first))
    return {
        "tokens": text.tokens.ids,
        "chunk_ends": list(accumulate(text.chunk_sizes)),
        "sentence_starts": text.sentence_starts or [0],
        "evidence_starts": [span.start for span in recent_first],
        "evidence_ends": [span.end for span in recent_first],
        "turn": [len(history)],
        **_history_inputs(tokenizer, history),
    }


def pattern_inputs(
    tokenizer: PieceTokenizer,
    tagger: Tagger,
    passage: Passage,
    chunk: Span,
    history: Sequence[Exchange],
) -> Inputs:
    ids, offsets = _chunk_tokens(tokenizer, passage, chunk)
    read = Span(chunk.start, offsets[-1].end)
    sentences = [sentence for sentence in passage.sentences if sentence.overlaps(read)]
    _, entities = token_tags(offsets, tagger.words(passage.text, sentences))
    return {"tokens": ids, "entities": entities, **_history_inputs(tokenizer, history)}


def token_span(tokens: Tokens, span: Span) -> Span:
    """`span`, counted in tokens."""
    return Span(
        bisect_right(tokens.offsets, span.start, key=lambda token: token.end),
        bisect_left(tokens.offsets, span.end, key=lambda token: token.start),
    )


def _chunk_tokens(tokenizer: PieceTokenizer, passage: Passage, chunk: Span) -> Tokens:
    read = Span(chunk.start, min(chunk.end, chunk.start + _CHUNK_CHARACTERS))
    tokens = tokenizer.tokens(passage.text, read)
    # The tokenizer drops invisible characters, and a chunk may hold nothing else.
    return tokens if tokens.ids else Tokens([_START], [read])


def _history_inputs(tokenizer: PieceTokenizer, history: Sequence[Exchange]) -> Inputs:
    """`history_parts` counts back: 1 is the last answer, 2 the last question, and so on."""
    ids, parts = [_START], [0]
    recent = history[-HISTORY_TURNS:]
    for age, (question, answer) in zip(range(len(recent), 0, -1), recent, strict=True):
        asked = [_QUESTION, *tokenizer.encode(question)[:_QUESTION_TOKENS]]
        answered = [_ANSWER, *tokenizer.encode(answer)[:_ANSWER_TOKENS]]
        ids += asked + answered
        parts += [2 * age] * len(asked) + [2 * age - 1] * len(answered)
    return {"history": ids, "history_parts": parts}
