"""A run of beads as two lists of sentences, to be grouped anew without losing anything."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from nahgui.alignment import bitext
from nahgui.store.beads import SOURCE, TARGET, Bead

Corner = tuple[int, int]  # How many source and target sentences lie before a point.


def corners(run: Sequence[Bead]) -> list[Corner]:
    """Where each bead starts, and where the last one ends."""
    source = accumulate((len(bead.source) for bead in run), initial=0)
    target = accumulate((len(bead.target) for bead in run), initial=0)
    return list(zip(source, target, strict=True))


def fused(run: Sequence[Bead]) -> Bead:
    """One proposed bead of all their sentences."""
    source, target = (tuple(s for b in run for s in b.sentences(side)) for side in (SOURCE, TARGET))
    return Bead(source, target, run[0].passage)


def cut(whole: Bead, start: Corner, end: Corner) -> Bead:
    return Bead(whole.source[start[0] : end[0]], whole.target[start[1] : end[1]], whole.passage)


def with_notes(old: Sequence[Bead], new: Sequence[Bead]) -> list[Bead]:
    """Each old bead's note goes to the new bead that has its first sentence."""
    if not any(bead.note for bead in old):
        return list(new)
    notes: list[list[str]] = [[] for _bead in new]
    ends = corners(new)[1:]
    for bead, start in zip(old, corners(old), strict=False):
        if bead.note:
            side = SOURCE if bead.source else TARGET
            notes[next(k for k, end in enumerate(ends) if end[side] > start[side])].append(
                bead.note
            )
    return [replace(bead, note=" · ".join(own)) for bead, own in zip(new, notes, strict=True)]


def passage_of(bead: Bead, whole: bool = False) -> bitext.Passage:
    sides = bead.source, bead.target
    source, target = ([sentence.text for sentence in side] for side in sides)
    marks = (
        list(accumulate(int(sentence.starts_paragraph) for sentence in side)) for side in sides
    )
    return bitext.Passage(source, target, next(marks), next(marks), whole)


def proposed(stretches: Sequence[Bead], found: bitext.Alignment) -> list[list[Bead]]:
    """The aligner's beads for each stretch, with the stretch's own sentences."""
    beads: list[list[Bead]] = [[] for _stretch in stretches]
    for bead in found.beads:
        stretch = stretches[bead.passage]
        source = stretch.source[bead.source.start : bead.source.stop]
        target = stretch.target[bead.target.start : bead.target.stop]
        beads[bead.passage].append(
            Bead(source, target, stretch.passage, "proposed", bead.confidence, bead.reason)
        )
    return beads
