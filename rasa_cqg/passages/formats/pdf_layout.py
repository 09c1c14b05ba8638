"""A PDF has no paragraphs or headings, so they are told from the spacing and the type."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from rasa_cqg.passages.blocks import Block, Role
from rasa_cqg.passages.line_shapes import MAX_HEADING_WORDS, ends_sentence, is_unpunctuated
from rasa_cqg.passages.lists import MARKER
from rasa_cqg.passages.page_edges import is_page_number, page_furniture
from rasa_cqg.passages.wrapping import runs_on

_PARAGRAPH_GAP = 1.2
_SIZE_STEP = 1.1
# In font sizes: the spacing of most text, and the most that double spacing takes.
_USUAL_LEADING = 1.2
_MAX_LEADING = 2.6
# How many footnotes and captions may stand between the halves of a paragraph.
_MAX_INTERRUPTIONS = 6
_MIN_BROKEN_LINE = 30


class Line(NamedTuple):
    text: str
    baseline: float
    """Measured upwards."""
    size: float
    is_bold: bool
    is_code: bool


def page_blocks(pages: Sequence[Sequence[Line]], unread: Container[int]) -> list[Block]:
    """`unread` holds the indices of the pages that are pictures."""
    leading = _leading(pages)
    styles: Counter[tuple[float, bool, bool]] = Counter()
    for line in chain(*pages):
        styles[line.size, line.is_bold, line.is_code] += len(line.text)
    body = Line("", 0, *max(styles, key=styles.__getitem__, default=(0, False, False)))
    blocks: list[Block] = []
    for is_unread, indices in groupby(range(len(pages)), key=lambda index: index in unread):
        if is_unread:
            blocks += [Block(str(index + 1), Role.UNREAD) for index in indices]
            continue
        for group in _paragraphs([pages[index] for index in indices], leading):
            blocks.append(Block("\n".join(line.text for line in group), _role(group, body)))
    return blocks


def _paragraphs(pages: Sequence[Sequence[Line]], leading: float) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for page in pages:
        for group in _groups(page, leading):
            if earlier := _interrupted(groups, group[0]):
                earlier += group
            else:
                groups.append(group)
    return groups


def _leading(pages: Sequence[Sequence[Line]]) -> float:
    """The usual distance between the lines of a sentence, in font sizes."""
    steps = Counter(
        round(_drop(line, following), 1)
        for page in pages
        for line, following in pairwise(page)
        if runs_on(line.text, following.text)
    )
    return next((s for s, _ in steps.most_common() if 1 <= s <= _MAX_LEADING), _USUAL_LEADING)


def without_furniture(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    leading = _leading(pages)
    downwards = [sorted(page, key=lambda line: -line.baseline) for page in pages]
    repeated = page_furniture([[line.text for line in page] for page in downwards])
    furniture = [
        {page[index] for index in indices if _stands_apart(page, index, indices, leading)}
        for page, indices in zip(downwards, repeated, strict=True)
    ]
    # A short chapter's header is not repeated, but it stands where the other headers do.
    headers = Counter(round(line.baseline) for lines in furniture for line in lines)
    everything = Counter(round(line.baseline) for page in pages for line in page)
    margins = {at for at, count in headers.items() if count > max(2, everything[at] / 2)}
    largest = max((line.size for lines in furniture for line in lines), default=0)
    for page, ordered, dropped in zip(pages, downwards, furniture, strict=True):
        for edge in {0, len(page) - 1} if page else ():
            line = ordered[edge]
            is_placed = round(line.baseline) in margins and line.size <= largest
            is_label = is_placed and not ends_sentence(line.text)
            if is_label and _stands_apart(ordered, edge, set(), leading):
                dropped.add(line)
    return [
        [line for line in page if line not in dropped]
        for page, dropped in zip(pages, furniture, strict=True)
    ]


def _stands_apart(page: Sequence[Line], index: int, furniture: set[int], leading: float) -> bool:
    """A line that flows into the text beside it is text, however often it is repeated."""
    line = page[index]
    beside = [at for at in (index - 1, index + 1) if 0 <= at < len(page)]
    if is_page_number(line.text) and len(beside) < 2:
        return True
    return not any(
        _follows(page[min(at, index)], page[max(at, index)], leading)
        for at in beside
        if at not in furniture or runs_on(page[min(at, index)].text, page[max(at, index)].text)
    )


def _groups(page: Sequence[Line], leading: float) -> list[list[Line]]:
    groups = [[line] for line in page[:1]]
    for line, following in pairwise(page):
        if _follows(line, following, max(leading, _own_leading(groups[-1], following))):
            groups[-1].append(following)
        else:
            groups.append([following])
    return groups


def _own_leading(group: Sequence[Line], following: Line) -> float:
    """An abstract or a quotation may be spaced more widely than the rest."""
    last = group[-1]
    is_alike = last.size == following.size and last.is_bold == following.is_bold
    if not is_alike or last.is_code or following.is_code or len(last.text) < _MIN_BROKEN_LINE:
        return 0
    if runs_on(last.text, following.text):
        return _MAX_LEADING / _PARAGRAPH_GAP
    return _drop(group[-2], last) / _SIZE_STEP if len(group) > 1 else 0


def _drop(line: Line, following: Line) -> float:
    return (line.baseline - following.baseline) / max(line.size, following.size)


def _follows(line: Line, following: Line, leading: float) -> bool:
    if not -1 < _drop(line, following) <= _PARAGRAPH_GAP * leading:
        return False
    is_alike = _is_same_size(line, following) and line.is_bold == following.is_bold
    return is_alike or runs_on(line.text, following.text)


def _is_same_size(line: Line, other: Line) -> bool:
    return 1 / _SIZE_STEP < line.size / other.size < _SIZE_STEP


def _interrupted(groups: Sequence[list[Line]], first: Line) -> list[Line] | None:
    """The paragraph that `first` carries on, after the end of a page or a column."""
    for group in reversed(groups[-_MAX_INTERRUPTIONS:]):
        last = group[-1]
        if _is_same_size(last, first):
            is_text = not (last.is_code or first.is_code or last.is_bold or first.is_bold)
            is_cut = (
                first.baseline > last.baseline and len(group) > 1 and is_unpunctuated(last.text)
            )
            goes_on = runs_on(last.text, first.text) or (is_cut and not MARKER.match(first.text))
            return group if is_text and goes_on and len(last.text) >= _MIN_BROKEN_LINE else None
        if last.size > first.size:
            break
    return None


def _role(group: Sequence[Line], body: Line) -> Role:
    if not body.is_code and all(line.is_code for line in group):
        return Role.CODE
    stands_out = all(
        line.size > _SIZE_STEP * body.size or line.is_bold > body.is_bold for line in group
    )
    is_short = sum(line.text.count(" ") + 1 for line in group) <= MAX_HEADING_WORDS
    is_bulleted = MARKER.match(group[0].text) and not group[0].text[0].isalnum()
    is_heading = stands_out and is_short and is_unpunctuated(group[-1].text) and not is_bulleted
    return Role.HEADING if is_heading else Role.PROSE
