"""CCNet's inputs, built from a cue by the same code in training and serving."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from rasa_cqg.asking.questions import Cue, Exchange, Style
from rasa_cqg.asking.tagging import ENTITY_TYPES, POS_TAGS, Tagger, token_tags
from rasa_cqg.asking.tokens import (
    CHARACTERS_PER_TOKEN,
    PADDING,
    SENTINELS,
    PieceTokenizer,
    Tokens,
    token_range,
)
from rasa_cqg.errors import TextError
from rasa_cqg.networks.wording_settings import CcnetSettings
from rasa_cqg.passages.chunks import split_chunks
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

QUESTION_MARK, ANSWER_MARK = SENTINELS[-1], SENTINELS[-2]
_QUESTION_TOKENS, _ANSWER_TOKENS = 16, 10
PAIR_TOKENS = _QUESTION_TOKENS + _ANSWER_TOKENS + 2

# CoQA's style says nothing about a question. Training has one more class: known to be unclear.
STYLES = [Style.COQA, Style.FULL, Style.FOLLOW_UP]
UNCLEAR = len(STYLES)

_FOCUS_TOKENS = 90
# Few of CoQA's dialogues are longer, so all later turns count as this one.
_LAST_TURN = 19
# Fixed, so that the same weights fit any `history_turns`.
_MENTION_AGES = 3
_OUTSIDE, _BEGIN, _INSIDE = range(3)


def feature_classes(settings: CcnetSettings) -> dict[str, int]:
    return {
        **dict.fromkeys(("focus", "rationale", "answer"), 3),
        "turn": _LAST_TURN + 1,
        "style": UNCLEAR + 1,
        "chunk": settings.chunks,
        "pos": len(POS_TAGS),
        "entity": len(ENTITY_TYPES),
        "mention": 2 * _MENTION_AGES + 1,
    }


class CcnetInputs:
    def __init__(self, settings: CcnetSettings, tokenizer: PieceTokenizer, tagger: Tagger) -> None:
        self._settings, self._tokenizer, self._tagger = settings, tokenizer, tagger

    def __call__(self, cue: Cue) -> dict[str, list[int]]:
        text = cue.passage.text
        ids, offsets = self._window(cue)
        words = self._tagger.words(text, _sentences_holding(cue.passage, offsets))
        pos, entities = token_tags(offsets, words)
        chunk_starts = _chunk_starts(text, self._settings.chunks)
        history, mentions = self._history(cue.history)
        return {
            "passage": ids,
            "focus": _span_tags(offsets, cue.focus),
            "rationale": _span_tags(offsets, cue.rationale),
            "answer": _span_tags(offsets, cue.answer_span),
            "turn": [min(len(cue.history), _LAST_TURN)],
            "style": [STYLES.index(cue.style)],
            "chunk": [bisect_left(chunk_starts, token.end) for token in offsets],
            "pos": pos,
            "entity": entities,
            "mention": [mentions.get(token, 0) for token in ids],
            "history": history,
        }

    def _window(self, cue: Cue) -> Tokens:
        """The focus and a little on each side. A long focus is cut around what is marked in it."""
        text, settings = cue.passage.text, self._settings
        centre = (cue.answer_span or cue.rationale or cue.focus).start
        reach = _FOCUS_TOKENS * CHARACTERS_PER_TOKEN
        focus = Span(max(cue.focus.start, centre - reach), min(cue.focus.end, centre + reach))
        start = max(0, focus.start - settings.tokens_before * CHARACTERS_PER_TOKEN)
        end = min(len(text), focus.end + settings.tokens_after * CHARACTERS_PER_TOKEN)
        ids, offsets = self._tokenizer.tokens(text, Span(start, end))
        inside = token_range(offsets, focus)
        if not inside:
            raise TextError("There is nothing to ask about: the focus has no words.")
        marked = bisect_right(offsets, centre, key=lambda token: token.end)
        first = max(inside.start, min(marked - _FOCUS_TOKENS // 2, inside.stop - _FOCUS_TOKENS))
        stop = min(inside.stop, first + _FOCUS_TOKENS)
        window = slice(max(0, first - settings.tokens_before), stop + settings.tokens_after)
        return Tokens(ids[window], offsets[window])

    def _history(self, history: Sequence[Exchange]) -> tuple[list[int], dict[int, int]]:
        """The padded pairs, newest first, and which answer or question last held each token."""
        turns = self._settings.history_turns
        tokens: list[int] = []
        mentions: dict[int, int] = {}
        # The first turn gets one empty pair, so that attention always has something to read.
        for age, exchange in enumerate(reversed(history[-turns:] or [Exchange("", "")])):
            question = self._tokenizer.first_tokens(exchange.question, _QUESTION_TOKENS)
            answer = self._tokenizer.first_tokens(exchange.answer, _ANSWER_TOKENS)
            pair = [QUESTION_MARK, *question, ANSWER_MARK, *answer]
            tokens += pair + [PADDING] * (PAIR_TOKENS - len(pair))
            kind = 2 * min(age, _MENTION_AGES - 1) + 1
            mentions = dict.fromkeys(question, kind + 1) | dict.fromkeys(answer, kind) | mentions
        return tokens + [PADDING] * (turns * PAIR_TOKENS - len(tokens)), mentions


def _span_tags(offsets: list[Span], span: Span | None) -> list[int]:
    tags, inside = [_OUTSIDE] * len(offsets), token_range(offsets, span)
    for index in inside:
        tags[index] = _BEGIN if index == inside.start else _INSIDE
    return tags


def _sentences_holding(passage: Passage, offsets: list[Span]) -> list[Span]:
    first = bisect_right(passage.sentences, offsets[0].start, key=lambda sentence: sentence.end)
    stop = bisect_left(passage.sentences, offsets[-1].end, key=lambda sentence: sentence.start)
    return passage.sentences[first:stop]


@lru_cache(maxsize=8)
def _chunk_starts(text: str, count: int) -> list[int]:
    """Of the chunks after the first. Kept, so that only a text's first question reads all of it."""
    return [chunk.start for chunk in split_chunks(text, count)[1:]]
