"""The token layout of the `t5` engine, shared by training and serving.

    source:  Q question A answer ... CONTEXT words before FOCUS sentence, with optional marks
    target:  answer tokens ASK question tokens

Marks are T5's sentinel tokens, so nothing that a text contains can pass for one. The target's
answer repeats the source's own tokens, which maps it back to exact offsets.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rasa_cqg.asking.questions import HISTORY_TURNS, Cue
from rasa_cqg.asking.tokens import END, PieceTokenizer, token_range
from rasa_cqg.passages.spans import Span

ASK, _Q, _A, _CONTEXT, _FOCUS, _RATIONALE, _RATIONALE_END, _ANSWER, _ANSWER_END = range(
    32099, 32090, -1
)

_QUESTION_TOKENS = 24
_HISTORY_ANSWER_TOKENS = 14
_CONTEXT_TOKENS = 24
_CONTEXT_CHARACTERS = 240
_FOCUS_TOKENS = 100
_ANSWER_TOKENS = 24


@dataclass(frozen=True)
class Prompt:
    source: list[int]
    target_prefix: list[int]
    """The answer, ASK and the opening. Without an answer it is empty, as that comes first."""
    focus_ids: list[int]
    focus_offsets: list[Span]

    def locate(self, answer_ids: Sequence[int]) -> Span | None:
        """Where the focus has these tokens."""
        size, wanted = len(answer_ids), list(answer_ids)
        for start in range(len(self.focus_ids) - size + 1 if size else 0):
            if self.focus_ids[start : start + size] == wanted:
                return Span(
                    self.focus_offsets[start].start, self.focus_offsets[start + size - 1].end
                )
        return None


class T5Prompter(PieceTokenizer):
    def prompt(self, cue: Cue) -> Prompt:
        source: list[int] = []
        for question, answer in cue.history[-HISTORY_TURNS:]:
            source += [_Q, *self.encode(question)[:_QUESTION_TOKENS]]
            source += [_A, *self.encode(answer)[:_HISTORY_ANSWER_TOKENS]]
        before = cue.passage.text[max(0, cue.focus.start - _CONTEXT_CHARACTERS) : cue.focus.start]
        source += [_CONTEXT, *self.encode(before)[-_CONTEXT_TOKENS:], _FOCUS]

        ids, offsets = self._focus_tokens(cue)
        answer_range = token_range(offsets, cue.answer)
        rationale_range = token_range(offsets, cue.rationale)
        for index, token in enumerate(ids):
            source += [_RATIONALE] * (index in rationale_range[:1])
            source += [_ANSWER] * (index in answer_range[:1])
            source.append(token)
            source += [_ANSWER_END] * (index in answer_range[-1:])
            source += [_RATIONALE_END] * (index in rationale_range[-1:])
        prefix = _target_prefix(ids, answer_range) + self.encode(cue.opening) if cue.answer else []
        return Prompt([*source, END], prefix, ids, offsets)

    def target(self, prompt: Prompt, answer: Span, question: str) -> list[int]:
        prefix = _target_prefix(prompt.focus_ids, token_range(prompt.focus_offsets, answer))
        return [*prefix, *self.encode(question)[:_QUESTION_TOKENS], END]

    def decode(self, ids: Sequence[int], cue: Cue) -> str:
        turns = (" ".join(turn) for turn in cue.history[-HISTORY_TURNS:])
        return self.spell(ids, [cue.focus.of(cue.passage.text), *turns])

    def _focus_tokens(self, cue: Cue) -> tuple[list[int], list[Span]]:
        ids, offsets = self.tokens(cue.passage.text, cue.focus)
        # A focus that is too long is cut to the tokens around whatever is marked in it.
        marked = token_range(offsets, cue.answer or cue.rationale)
        first = max(0, min(marked.start - _FOCUS_TOKENS // 2, len(offsets) - _FOCUS_TOKENS))
        window = slice(first, first + _FOCUS_TOKENS)
        return ids[window], offsets[window]


def _target_prefix(ids: list[int], answer: range) -> list[int]:
    return [*ids[answer.start : answer.stop][:_ANSWER_TOKENS], ASK]
