"""The turns that the focus and pattern networks are trained and scored on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rasa_cqg.asking.questions import Exchange
from rasa_cqg.passages.chunks import split_chunks
from rasa_cqg.passages.spans import Span
from training.corpora.dialogues import Dialogue, Turn


@dataclass(frozen=True)
class FocusTarget:
    dialogue: Dialogue
    index: int
    rationale: Span
    chunks: list[Span]

    @property
    def turn(self) -> Turn:
        return self.dialogue.turns[self.index]

    @property
    def history(self) -> list[Exchange]:
        return self.dialogue.history(self.index)

    @property
    def evidence(self) -> list[Span | None]:
        """One for each exchange of `history`."""
        return [turn.rationale for turn in self.dialogue.turns[: self.index]]

    @property
    def gold_chunk(self) -> Span:
        """Of the chunks that are right, the one that holds most of the rationale."""
        start, end = self.rationale
        return max(self.chunks, key=lambda chunk: min(chunk.end, end) - max(chunk.start, start))

    def is_right(self, chunk: int) -> bool:
        return self.chunks[chunk].overlaps(self.rationale)


def focus_targets(dialogues: Iterable[Dialogue], chunk_count: int) -> Iterator[FocusTarget]:
    """Every turn with a rationale, first turns and yes or no answers included."""
    for dialogue in dialogues:
        chunks = split_chunks(dialogue.passage.text, chunk_count)
        for index, turn in enumerate(dialogue.turns):
            if turn.rationale:
                yield FocusTarget(dialogue, index, turn.rationale, chunks)
