"""From paragraphs and the marks that stood in them to sentences with their references."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import regex

from nahgui.formats.books.headings import LEVELS, Label, labels
from nahgui.formats.books.marks.cuts import Mark, letters
from nahgui.formats.books.segments import Segment
from nahgui.text.profiles import Profile
from nahgui.text.references import NOWHERE, Box, Reference

HEADING = "heading"  # The field of a mark that gives the level of the paragraph which starts there.
_STARTING = "speaker", "verse", HEADING  # These begin a paragraph.
_RANGES = "page", "folio", "line"  # A sentence may run over several.
_ENDED_BY = {  # What a heading brings to an end.
    "book": ("chapter", "section", "verse", "speaker"),
    "part": ("chapter", "section", "verse", "speaker"),
    "chapter": ("section", "verse", "speaker"),
    "division": ("section", "speaker"),
    "section": ("speaker",),
}
_LONGEST_HEADING = 400  # Characters. Those of old books sum up their chapter.
_OPENING = regex.compile(r"(?r)(?<!\S)(?:[-–—] ?)?[\p{Ps}\p{Pi}¿¡\"'’]*")


class Paragraph(NamedTuple):
    text: str
    heading: int = 0
    label: int = 0  # The length of a label, such as `Artículo 5.`, that runs on into the text.


@dataclass(frozen=True)
class Draft:
    """One language's text, as its file gave it."""

    paragraphs: list[str]
    marks: list[Mark]
    notices: tuple[str, ...] = ()
    boxes: Callable[[int, int], tuple[Box, ...]] | None = None  # Of a range of letters.
    # Where the languages take turns down a page: the number of each turn, and its first letter.
    turns: dict[int, int] = field(default_factory=dict)


def _split(paragraphs: Sequence[str], marks: Sequence[Mark]) -> Iterator[Paragraph]:
    """Part a paragraph where a verse or a speaker begins inside it."""
    starts = sorted({mark.at for mark in marks if mark.field in _STARTING})
    levels = {mark.at: int(mark.value) for mark in marks if mark.field == HEADING}
    at = 0
    for text in paragraphs:
        end = at + letters(text)
        inside = starts[bisect_right(starts, at) : bisect_left(starts, end)]
        offsets = [k for k, c in enumerate(text) if c.isalnum()] if inside else []
        edges = [0]
        for start in inside:
            opening = _OPENING.match(text, 0, offsets[start - at])
            edges.append(opening.start() if opening else offsets[start - at])
        for start, (a, b) in zip([at, *inside], pairwise([*edges, len(text)]), strict=True):
            yield Paragraph(text[a:b].strip(), levels.get(start, 0) if end > at else 0)
        at = end


def _headed(paragraph: Paragraph, found: list[Label]) -> Iterator[tuple[Paragraph, Label | None]]:
    """A paragraph begins at each label."""
    text, given, _label = paragraph
    if not found or found[0].start:
        yield Paragraph(text[: found[0].start].strip() if found else text, given), None
    for label, end in zip(found, [*(label.start for label in found[1:]), len(text)], strict=False):
        level = LEVELS[label.kind]
        whole = text[label.start : end].strip()
        titled = (given or label.kind != "section") and len(whole) <= _LONGEST_HEADING
        yield Paragraph(whole, level, 0 if titled else label.end - label.start), label


def outlined(
    paragraphs: Sequence[str], marks: Sequence[Mark], language: Profile
) -> tuple[list[Paragraph], list[Mark]]:
    """The paragraphs with their headings apart, and the marks with those that headings make."""
    split = list(_split(paragraphs, marks))
    found: dict[int, list[Label]] = defaultdict(list)
    for each in labels([paragraph.text for paragraph in split], language):
        found[each.paragraph].append(each)
    parted: list[Paragraph] = []
    made: list[Mark] = []
    at, labelled, awaits_title = 0, 0, False
    for number, paragraph in enumerate(split):
        for part, label in _headed(paragraph, found.get(number, [])):
            if labelled and part.heading and not label:  # A chapter's title, under its number.
                part = part._replace(heading=labelled)
            labelled = part.heading if label and label.kind != "section" else 0
            if label:
                made += (Mark(at, name, "") for name in _ENDED_BY[label.kind])
                if label.kind in Reference.__slots__:
                    made.append(Mark(at, label.kind, label.written))
            elif part.heading and part.text.isupper() and not awaits_title:
                # Such as a law's final provisions, which are no part of its last article.
                made.append(Mark(at, "section", ""))
            awaits_title = label is not None and label.end - label.start >= len(part.text)
            parted.append(part)
            at += letters(part.text)
    cited = [mark for mark in marks if mark.field != HEADING]
    return parted, sorted([*made, *cited], key=lambda mark: mark.at)


def _references(sizes: list[int], marks: list[Mark]) -> Iterator[dict[str, Any]]:
    """A mark holds until the next of its kind. A call belongs to the words before it."""
    holding: dict[str, str] = {}
    calls = [mark for mark in marks if mark.field == "footnotes"][::-1]
    others = [mark for mark in marks if mark.field != "footnotes"][::-1]
    for start, end in pairwise(accumulate(sizes, initial=0)):
        while others and others[-1].at <= start:
            _at, name, holding[name] = others.pop()
        first = dict(holding)
        while others and others[-1].at < end:
            _at, name, holding[name] = others.pop()
        known = holding | first
        for name in _RANGES:
            ends = first.get(name), holding.get(name)
            if ends[0] != ends[1]:
                known[name] = "–".join(filter(None, ends))
        called = []
        while calls and calls[-1].at <= end:
            called.append(calls.pop().value)
        yield known | {"footnotes": ",".join(called)}


def _sentences(paragraph: Paragraph, split: Callable[[str], list[str]]) -> list[str]:
    """A heading is not parted, nor is a label from its sentence."""
    text, heading, label = paragraph
    if heading and not label:
        return [text]
    first, *others = split(text[label:]) or [""]
    whole = text[:label] + " " * text[label:].startswith(" ") * bool(label) + first
    return [whole, *others] if whole else []


def segments(
    paragraphs: Sequence[Paragraph],
    split: Callable[[str], list[str]],
    marks: list[Mark],
    boxes: Callable[[int, int], tuple[Box, ...]] | None = None,
) -> list[Segment]:
    """`split` gives a paragraph's sentences. `boxes` gives the place of a range of letters."""
    found = [
        Segment(sentence, not n, 0 if n else paragraph.heading)
        for paragraph in paragraphs
        for n, sentence in enumerate(_sentences(paragraph, split))
    ]
    sizes = [letters(segment.text) for segment in found]
    spans = pairwise(accumulate(sizes, initial=0))
    placed = []
    for segment, known, span in zip(found, _references(sizes, marks), spans, strict=True):
        reference = Reference(**known, boxes=boxes(*span) if boxes else ())
        reference = NOWHERE if reference == NOWHERE else reference
        placed.append(Segment(segment.text, segment.starts_paragraph, segment.heading, reference))
    return placed
