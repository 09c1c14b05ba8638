"""The token layout of the `t5` engine, shared by training and serving.

    source:  Q question A answer ... CONTEXT words before FOCUS sentence TASK instruction answer
    target:  the question, or without a given answer: answer tokens ASK question tokens

Marks are T5's sentinel tokens, so nothing that a text contains can pass for one. A chosen answer
repeats the source's own tokens, which maps it back to exact offsets.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rasa_cqg.asking.questions import HISTORY_TURNS, Cue, Style
from rasa_cqg.asking.tokens import END, PieceTokenizer, token_range
from rasa_cqg.passages.spans import Span

ASK, _Q, _A, _CONTEXT, _FOCUS, _RATIONALE, _RATIONALE_END, _ANSWER, _ANSWER_END, _TASK = range(
    32099, 32089, -1
)

# In words, so that what flan-t5 already knows about each task carries over.
_INSTRUCTIONS = {
    Style.COQA: "Next question. Answer:",
    Style.FULL: "Generate a complete question with the answer:",
    Style.FOLLOW_UP: "Follow-up question about him, her, it or them. Answer:",
}
_VERDICT_INSTRUCTION = "Answer yes, no or unknown:"

_QUESTION_TOKENS = 24
_HISTORY_ANSWER_TOKENS = 14
# A full question must find the noun that the sentence's pronoun stands for.
_CONTEXT_TOKENS = {Style.COQA: 24, Style.FULL: 40, Style.FOLLOW_UP: 24}
_CONTEXT_CHARACTERS = 300
_FOCUS_TOKENS = 100
_ANSWER_TOKENS = 24


@dataclass(frozen=True)
class Prompt:
    source: list[int]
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

    def answer_ids(self, answer: Span | None) -> list[int]:
        inside = token_range(self.focus_offsets, answer)
        return self.focus_ids[inside.start : inside.stop][:_ANSWER_TOKENS]


class T5Prompter(PieceTokenizer):
    def prompt(self, cue: Cue) -> Prompt:
        prompt = self._reading(cue)
        answer = cue.answer
        given = self.encode(answer) if isinstance(answer, str) else prompt.answer_ids(answer)
        prompt.source.extend([*self.encode(_INSTRUCTIONS[cue.style]), *given, END])
        return prompt

    def verdict_source(self, cue: Cue, question: str) -> list[int]:
        """Asks the model to answer a yes/no question from the cue's focus."""
        asked = [*self.encode(_VERDICT_INSTRUCTION), *self.question_ids(question)]
        return [*self._reading(cue).source, *asked, END]

    def question_ids(self, question: str) -> list[int]:
        return self.encode(question)[:_QUESTION_TOKENS]

    def decode(self, ids: Sequence[int], cue: Cue) -> str:
        turns = (" ".join(turn) for turn in cue.history[-HISTORY_TURNS:])
        return self.spell(ids, [_before(cue), cue.focus.of(cue.passage.text), *turns])

    def _reading(self, cue: Cue) -> Prompt:
        """The source up to its instruction."""
        source: list[int] = []
        for question, answer in cue.history[-HISTORY_TURNS:]:
            source += [_Q, *self.question_ids(question)]
            source += [_A, *self.encode(answer)[:_HISTORY_ANSWER_TOKENS]]
        source += [_CONTEXT, *self.encode(_before(cue))[-_CONTEXT_TOKENS[cue.style] :], _FOCUS]

        ids, offsets = self._focus_tokens(cue)
        answer_range = token_range(offsets, cue.answer_span)
        rationale_range = token_range(offsets, cue.rationale)
        for index, token in enumerate(ids):
            source += [_RATIONALE] * (index in rationale_range[:1])
            source += [_ANSWER] * (index in answer_range[:1])
            source.append(token)
            source += [_ANSWER_END] * (index in answer_range[-1:])
            source += [_RATIONALE_END] * (index in rationale_range[-1:])
        return Prompt([*source, _TASK], ids, offsets)

    def _focus_tokens(self, cue: Cue) -> tuple[list[int], list[Span]]:
        ids, offsets = self.tokens(cue.passage.text, cue.focus)
        # A focus that is too long is cut to the tokens around whatever is marked in it.
        marked = token_range(offsets, cue.answer_span or cue.rationale)
        first = max(0, min(marked.start - _FOCUS_TOKENS // 2, len(offsets) - _FOCUS_TOKENS))
        window = slice(first, first + _FOCUS_TOKENS)
        return ids[window], offsets[window]


def _before(cue: Cue) -> str:
    return cue.passage.text[max(0, cue.focus.start - _CONTEXT_CHARACTERS) : cue.focus.start]
