"""The sections of a text and of its translation, and which of them seem to belong together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from nahgui.alignment import labels, sides
from nahgui.alignment.aligner import NOTHING_KNOWN, align
from nahgui.alignment.bitext import Bead, Knowledge, Passage
from nahgui.progress import Progress, silent

_WIDER = 2  # A series is of a wider level than one whose sections are less than half as long.
# Of a series, to rank as headings. A law's thousand numbered clauses include a heading or two.
_LEAST_HEADED = 0.25


@dataclass(frozen=True, slots=True)
class Section:
    sentences: range  # Its heading, and all up to the next heading of its level or a wider one.
    level: int  # 1 is the widest.
    title: str  # Its first sentence.
    number: int | None  # A letter counts as its place in the alphabet.


@dataclass(frozen=True)
class Outline:
    source: list[Section]
    target: list[Section]
    links: list[tuple[int, int]]  # Indices of a source and a target section, rising on both sides.


def _levels(side: sides.Side, found: list[list[labels.Item]]) -> dict[int, int]:
    """Headings keep the levels that they were given. Other series rank below, by their sizes."""
    levels = {n: level for n, level in enumerate(side.headings.tolist()) if level}

    def size(items: list[labels.Item]) -> float:
        steps = [(a, b) for a, b in pairwise(items) if b.label == a.label + 1]
        spans = [side.characters[b.sentence] - side.characters[a.sentence] for a, b in steps]
        return median(spans or [0])

    level, widest = max(levels.values(), default=0), float("inf")
    for items in sorted(found, key=size, reverse=True):
        given = [levels[item.sentence] for item in items if item.sentence in levels]
        if len(given) < _LEAST_HEADED * len(items):
            given = []
        if not given and size(items) * _WIDER < widest:
            level, widest = level + 1, size(items)
        for item in items:
            levels.setdefault(item.sentence, max(given, key=given.count, default=level))
    return levels


def _sections(side: sides.Side) -> list[Section]:
    found = labels.series(side)
    numbers = {item.sentence: item.label % labels.UNNUMBERED for items in found for item in items}
    sections: list[Section] = []
    following: dict[int, int] = {}  # The next heading of each level.
    for start, level in sorted(_levels(side, found).items(), reverse=True):
        end = min((at for wider, at in following.items() if wider <= level), default=side.size)
        sections.append(
            Section(range(start, end), level, side.sentences[start], numbers.get(start))
        )
        following[level] = start
    return sections[::-1]


def _links(
    source: list[Section], target: list[Section], beads: Sequence[Bead]
) -> Iterator[tuple[int, int]]:
    """Headings in one bead, unless their numbers differ."""
    places = [{s.sentences.start: n for n, s in enumerate(side)} for side in (source, target)]
    for bead in beads:
        facing = [places[1][j] for j in bead.target if j in places[1]]
        for one in (places[0][i] for i in bead.source if i in places[0]):
            for at, other in enumerate(facing):
                numbers = source[one].number, target[other].number
                if None in numbers or numbers[0] == numbers[1]:
                    yield one, other
                    del facing[: at + 1]
                    break


def outline(
    passage: Passage,
    knowledge: Knowledge = NOTHING_KNOWN,
    beads: Sequence[Bead] | None = None,
    progress: Progress = silent,
) -> Outline:
    """The links follow the `beads` of this passage. Without them it is aligned, which is slow."""
    whole = passage.part(slice(None), slice(None))
    languages = Knowledge(languages=knowledge.languages)
    source, target = map(_sections, sides.read([whole], languages).sides)
    if beads is None:
        found = align([whole], knowledge=knowledge, progress=progress)
        beads = found.beads if found.related else []
    return Outline(source, target, list(_links(source, target, beads)))
