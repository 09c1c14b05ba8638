"""Part-of-speech and entity tags, from spaCy's small English model."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rasa_cqg.errors import ModelError
from rasa_cqg.passages.spans import Span

SPACY_MODEL = "en_core_web_sm"
# Trained weights depend on these orders. Index 0 means no tag.
POS_TAGS = (
    "",
    *"$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP".split(),  # noqa: SIM905
    *"NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP".split(),  # noqa: SIM905
    *("WP$", "WRB", "XX", "_SP", "``"),
)
ENTITY_TYPES = (
    "",
    *("CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY", "NORP"),
    *("ORDINAL", "ORG", "PERCENT", "PERSON", "PRODUCT", "QUANTITY", "TIME", "WORK_OF_ART"),
)
_POS_INDEX = {tag: index for index, tag in enumerate(POS_TAGS)}
_ENTITY_INDEX = {tag: index for index, tag in enumerate(ENTITY_TYPES)}
# More than any real sentence has. It bounds the time spent on a line with no spaces.
_MAX_CHARACTERS = 1500


class TaggedWord(NamedTuple):
    start: int
    end: int
    pos: int
    """An index into `POS_TAGS`."""
    entity: int
    """An index into `ENTITY_TYPES`."""


class Tagger:
    """Tags each sentence on its own, so a word's tags do not depend on how much text is asked."""

    def __init__(self) -> None:
        # Several candidate questions are usually made from the same sentences.
        self._tag_recent = lru_cache(maxsize=32)(lambda sentences: list(self.tag(sentences)))

    def words(self, text: str, sentences: Sequence[Span]) -> list[TaggedWord]:
        """The words of those sentences, with offsets into `text`."""
        tagged = self._tag_recent(
            tuple(text[a : min(b, a + _MAX_CHARACTERS)] for a, b in sentences)
        )
        return [
            TaggedWord(sentence.start + start, sentence.start + end, pos, entity)
            for sentence, words in zip(sentences, tagged, strict=True)
            for start, end, pos, entity in words
        ]

    def tag(self, sentences: Sequence[str]) -> Iterator[list[TaggedWord]]:
        for document in self._pipeline.pipe(sentences):
            yield [
                TaggedWord(
                    word.idx,
                    word.idx + len(word),
                    _POS_INDEX.get(word.tag_, 0),
                    _ENTITY_INDEX.get(word.ent_type_, 0),
                )
                for word in document
                if not word.is_space
            ]

    @cached_property
    def _pipeline(self) -> Any:
        try:
            import spacy  # Slow to import, and the default engine works without it.

            return spacy.load(
                SPACY_MODEL, exclude=["parser", "senter", "attribute_ruler", "lemmatizer"]
            )
        except (ImportError, OSError):
            raise ModelError(
                f"This model needs spaCy and its {SPACY_MODEL}. Install them with "
                f"`pip install 'spacy>=3.8,<3.9' && python -m spacy download {SPACY_MODEL}`."
            ) from None


def token_tags(offsets: Sequence[Span], words: Sequence[TaggedWord]) -> tuple[list[int], list[int]]:
    """The POS tag and the entity type of each token: those of the first word that it overlaps."""
    ends = [word.end for word in words]
    pos, entities = [], []
    for token in offsets:
        index = bisect_right(ends, token.start)
        is_tagged = index < len(words) and words[index].start < token.end
        pos.append(words[index].pos if is_tagged else 0)
        entities.append(words[index].entity if is_tagged else 0)
    return pos, entities
