"""Evidence from how sentences begin and end: punctuation, capitals and paragraph breaks."""

from dataclasses import dataclass

import numpy as np

from nahgui.alignment.sides import Side
from nahgui.alignment.spans import Spans, Weighted

_ENDINGS = {
    mark: kind
    for kind, marks in enumerate([".。", "?？", "!！", ":：", ";；", ",，", "\"”»'’", ")]", "…"], 3)
    for mark in marks
}
_OPENINGS = {
    mark: kind for kind, marks in enumerate(["\"“«'‘„", "-–—•*", "([", "¿¡"], 4) for mark in marks
}
_KINDS = 12
_SEAM_PRIOR, _AGREEMENT_PRIOR = 10, 2  # In beads: how much it takes to outweigh the first guess.


def _ending(text: str) -> int:
    return _ENDINGS.get(text[-1], 2 if text[-1].isdigit() else 1) if text else 0


def _opening(text: str) -> int:
    if not text:
        return 0
    return _OPENINGS.get(text[0], 3 if text[0].isdigit() else 2 if text[0].islower() else 1)


@dataclass(frozen=True)
class Marks:
    """Kinds at each seam between sentences: seam `i` lies before sentence `i`."""

    ending: np.ndarray
    opening: np.ndarray
    paragraph: np.ndarray

    @classmethod
    def of(cls, side: Side) -> "Marks":
        texts = [sentence.strip() for sentence in side.sentences]
        return cls(
            np.array([0, *map(_ending, texts)], np.uint8),
            np.array([*map(_opening, texts), 0], np.uint8),
            np.append(side.opens_paragraph, False).astype(np.uint8),
        )

    def inside(self, starts: np.ndarray, ends: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """A running total of the log odds that a bead spans each seam, against the average seam."""
        seams = len(self.ending)
        within = np.cumsum(
            np.bincount(starts + 1, weights, seams) - np.bincount(ends, weights, seams)
        )
        seen = within + np.bincount(ends, weights, seams)
        average = (within.sum() + 1) / (seen.sum() + 8)
        rate = np.where(self.paragraph, average / 8, average)
        kind = self.paragraph.astype(np.int64)
        for detail in (self.ending, self.opening):
            kind = kind * _KINDS + detail
            spanned, met = np.bincount(kind, within)[kind], np.bincount(kind, seen)[kind]
            rate = (spanned + _SEAM_PRIOR * rate) / (met + _SEAM_PRIOR)
        return np.cumsum(np.log(rate / (1 - rate) * (1 - average) / average)).astype(np.float32)


def _agreement(source: np.ndarray, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The log of how much likelier than chance two kinds are to face each other."""
    seen = np.bincount(source * _KINDS + target, weights, _KINDS**2).reshape(_KINDS, _KINDS)
    rows, columns = seen.sum(1) + 0.5, seen.sum(0) + 0.5
    expected = np.outer(rows, columns) / rows.sum()
    guess = _AGREEMENT_PRIOR * (1 + 0.5 * np.eye(_KINDS))
    return np.log((seen + guess) / (expected + _AGREEMENT_PRIOR)).astype(np.float32)


def score(source: Marks, target: Marks, learnt_from: Weighted, edges: Spans) -> np.ndarray:
    """Log odds for each edge, damped because the kinds of evidence overlap."""
    beads, weights = learnt_from
    total = np.zeros(len(edges.i0), np.float32)
    for one, other, learnt, asked in (
        (source.ending, target.ending, (beads.i1, beads.j1), (edges.i1, edges.j1)),
        (source.opening, target.opening, (beads.i0, beads.j0), (edges.i0, edges.j0)),
        (source.paragraph, target.paragraph, (beads.i0, beads.j0), (edges.i0, edges.j0)),
    ):
        table = _agreement(one[learnt[0]], other[learnt[1]], weights)
        total += 0.6 * table.ravel()[(one * _KINDS)[asked[0]] + other[asked[1]]]
    for marks, known, spans in ((source, beads, edges), (target, beads.flipped(), edges.flipped())):
        inside = marks.inside(known.i0, known.i1, weights)
        total += 0.8 * (inside[spans.i1 - 1] - inside[spans.i0])
    return total * edges.two_sided()
