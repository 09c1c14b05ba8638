"""Citation marks. Brackets that the sentence needs, as in "the range [1, 5]", are kept."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rasa_cqg.passages.blocks import Block

_SURE_MARK = re.compile(
    r" ?\[(?:\^[\w-]+|(?:note|nb) \d+|edit|(?:citation|clarification) needed|who\?|when\?)\]"
    r"|(?<=[^\W\d][.,;”])(?:[⁰¹²³⁴-⁹]+(?:[,⁻][⁰¹²³⁴-⁹]+)*|\[[a-z]\])(?=[\s\[]|$)"
    r"|(?<=\d{4}\.)[⁰¹²³⁴-⁹]+(?=\s|$)"
)
# What is left of a raised number in a text that was copied, or saved as plain.
_FLAT_NOTE = re.compile(
    r"[1-9](?:(?<=[a-z]{4}\.\d)|(?<=[a-z]\.[”\"]\d))\d{0,2}(?= [A-Z“\"]|$)", re.MULTILINE
)
_NUMBERS = re.compile(r"(?: ?\[[1-9]\d{0,2}(?: ?[,–-] ?\d{1,3})*\])+")
_NEEDS_BRACKETS = re.compile(
    r"(\b(\w|is|are|in|of|to|by|on|as|and|or|from|with|see|than|the|be|returns|gives|reference"
    r"|interval|range|list|array|vector|matrix|set|point|index|equation)|[=+×*/(])$",
    re.IGNORECASE,
)
_INDEXING = re.compile(r"\w\[[0in]\]")

_NAME = r"(?:(?:van|von|de) )?[A-ZÀ-Þ][\w'’-]*"
_WORK = (
    rf"{_NAME}(?:(?:,? (?:and |& )?){_NAME}){{0,5}}(?: et al\.?)?,? "
    r"(?:1[6-9]|20)\d\d[a-z]?(?:, \d{4}[a-z]?)*(?:, pp?\. ?\d+(?:[–-]\d+)?)?"
)
_AUTHOR_YEAR = re.compile(rf" \((?:see |e\.g\.,? |cf\. )?{_WORK}(?:; {_WORK})*\)")
_SCHOLARLY = re.compile(r" et al| & |, pp?\. |; ")
_DATE = re.compile(
    r" \((Jan|Febr)uary|\((March|April|May|June|July|August|(Septem|Octo|Novem|Decem)ber"
    r"|Spring|Summer|Autumn|Fall|Winter|Since|Until|Born|Died|Founded)\b"
)


def without_citations(blocks: Sequence[Block], *, had_references: bool) -> list[Block]:
    whole = "\n".join(block.text for block in blocks)
    # "(Darwin, 1859)" has the shape of "(Paris, 1889)", so the text must show that it cites.
    cites = had_references or any(map(_SCHOLARLY.search, _AUTHOR_YEAR.findall(whole)))
    has_arrays = bool(_INDEXING.search(whole))
    # Unlike numbers after a missing space, these count up.
    notes = list(map(int, _FLAT_NOTE.findall(whole)))
    has_flat_notes = notes == [1] or any(b - a == 1 for a, b in pairwise(notes))

    def unless_needed(mark: re.Match[str]) -> str:
        before = mark.string[max(mark.start() - 12, 0) : mark.start()]
        is_index = has_arrays and mark[0][0] == "[" and before[-1:].isalnum()
        return mark[0] if not before or is_index or _NEEDS_BRACKETS.search(before) else ""

    def cleaned(text: str) -> str:
        text = _NUMBERS.sub(unless_needed, _SURE_MARK.sub("", text))
        if has_flat_notes:
            text = _FLAT_NOTE.sub("", text)
        if cites:
            text = _AUTHOR_YEAR.sub(lambda mark: mark[0] if _DATE.search(mark[0]) else "", text)
        return text.strip()

    return [Block(rest, role) for text, role in blocks if (rest := cleaned(text))]
