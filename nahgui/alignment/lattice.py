"""The lattice search that every method shares.

Cell `(i, j)` means that `i` source and `j` target sentences are used up. An edge is a possible
bead, from one cell to a later one. Only cells inside a band exist. A path is a hidden Markov
chain: it is in a close translation, in a loose one, or in an omitted passage of either side.
"""

from typing import NamedTuple

import numpy as np

from nahgui.alignment.spans import Spans
from nahgui.alignment.threads import together
from nahgui.kernels import kernel

NEVER = -1e30
CLOSE, LOOSE, _SOURCE_GAP, _TARGET_GAP = range(4)
_NEGLIGIBLE = 14.0  # In nats: under a millionth, which is about what a 32-bit float can add.
# The squared difference in length that a large bead may have, for each of its characters: six
# times Gale and Church's variance.
_MOST_VARIANCE = 40


class Transitions(NamedTuple):
    """Log probabilities. An omitted passage is one event, so it has an affine gap penalty."""

    gap_open: float = NEVER
    gap_extend: float = NEVER
    switch: float = NEVER  # From a close translation to a loose one, or back.
    loose_start: float = NEVER


BEADS_ONLY = Transitions()


class Band(NamedTuple):
    """Row `i` has the cells from `low[i]` to `high[i]`, both included."""

    low: np.ndarray
    high: np.ndarray

    def cells(self) -> int:
        return int((self.high - self.low + 1).sum())

    def origins(self) -> np.ndarray:
        """Cell `(i, j)` has the number `origins[i] + j`."""
        widths = self.high - self.low + 1
        return np.cumsum(widths) - widths - self.low


class Limits(NamedTuple):
    """What rules a bead out: the edge of a passage, and hopelessly unlike lengths."""

    source_passage: np.ndarray  # Of each sentence.
    target_passage: np.ndarray
    source_length: np.ndarray  # Running totals, on one scale.
    target_length: np.ndarray
    slack: float  # The square of the share of a large bead's length by which its sides may differ.


@kernel
def _edges(band: Band, shapes: np.ndarray, limits: Limits, out: np.ndarray) -> int:
    """List the beads inside the band, ordered by their last cell. With no room, count them."""
    low, high = band
    passage_i, passage_j, length_i, length_j, slack = limits
    found = 0
    for i in range(len(low)):
        for j in range(low[i], high[i] + 1):
            for shape in range(len(shapes)):
                i0, j0 = i - shapes[shape, 0], j - shapes[shape, 1]
                if i0 < 0 or j0 < low[i0] or j0 > high[i0]:
                    continue
                if i0 < i and j0 < j:
                    if passage_i[i0] != passage_j[j - 1] or passage_i[i - 1] != passage_j[j0]:
                        continue
                    a, b = length_i[i] - length_i[i0], length_j[j] - length_j[j0]
                    most = (a + b) * (_MOST_VARIANCE + slack * (a + b))
                    if i - i0 + j - j0 > 2 and (a - b) ** 2 > most:
                        continue
                if found < out.shape[1]:
                    out[0, found], out[1, found], out[2, found], out[3, found] = i0, i, j0, j
                found += 1
    return found


def possible_beads(band: Band, shapes: np.ndarray, limits: Limits) -> Spans:
    out = np.empty((4, _edges(band, shapes, limits, np.empty((4, 0), np.int32))), np.int32)
    _edges(band, shapes, limits, out)
    return Spans(*out)


@kernel
def _add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))"""
    most, gap = max(a, b), abs(a - b)
    return most if gap > _NEGLIGIBLE else most + np.log1p(np.exp(np.float32(-gap)))


@kernel
def _switch(sums: np.ndarray, cell: int, switch: float) -> None:
    close, loose = sums[cell, CLOSE], sums[cell, LOOSE]
    sums[cell, CLOSE], sums[cell, LOOSE] = _add(close, loose + switch), _add(loose, close + switch)


@kernel
def _forward(
    origins: np.ndarray, edges: Spans, scores: np.ndarray, moves: Transitions, sums: np.ndarray
) -> None:
    """Sum the paths that reach each cell, ready to leave it in each state.

    style[head] += style[tail] * score of that style + gap[head]
    gap[head] = (close[tail] + loose[tail]) * gap_open + gap[tail] * gap_extend
    """
    i0, i1, j0, j1 = edges
    sums[0, CLOSE], sums[0, LOOSE], last = 0.0, moves.loose_start, 0
    for e in range(len(i0)):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        if head != last:
            _switch(sums, last, moves.switch)
            last = head
        close, loose = sums[tail, CLOSE] + scores[CLOSE, e], sums[tail, LOOSE] + scores[LOOSE, e]
        if i0[e] == i1[e] or j0[e] == j1[e]:
            gap = _SOURCE_GAP if j0[e] == j1[e] else _TARGET_GAP
            opened = _add(sums[tail, CLOSE], sums[tail, LOOSE]) + moves.gap_open
            sums[head, gap] = _add(opened, sums[tail, gap] + moves.gap_extend)
            close, loose = _add(close, sums[head, gap]), _add(loose, sums[head, gap])
        sums[head, CLOSE] = _add(sums[head, CLOSE], close)
        sums[head, LOOSE] = _add(sums[head, LOOSE], loose)


@kernel
def _backward(
    origins: np.ndarray, edges: Spans, scores: np.ndarray, moves: Transitions, sums: np.ndarray
) -> None:
    """The same from the end."""
    i0, i1, j0, j1 = edges
    last = len(sums) - 1
    sums[last, CLOSE] = sums[last, LOOSE] = 0.0
    for e in range(len(i0) - 1, -1, -1):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        if head != last:
            _switch(sums, head, moves.switch)
            last = head
        close, loose = sums[head, CLOSE] + scores[CLOSE, e], sums[head, LOOSE] + scores[LOOSE, e]
        if i0[e] == i1[e] or j0[e] == j1[e]:
            gap = _SOURCE_GAP if j0[e] == j1[e] else _TARGET_GAP
            onward = _add(_add(sums[head, CLOSE], sums[head, LOOSE]), sums[head, gap])
            sums[tail, gap], opened = onward + moves.gap_extend, onward + moves.gap_open
            close, loose = _add(close, opened), _add(loose, opened)
        sums[tail, CLOSE] = _add(sums[tail, CLOSE], close)
        sums[tail, LOOSE] = _add(sums[tail, LOOSE], loose)


@kernel
def _through(origins: np.ndarray, edges: Spans, scores: np.ndarray, sums: np.ndarray) -> None:
    """Each score becomes its edge's log posterior, and the third row of scores that of the edge in
    a gap. `sums` has the forward and the backward sums."""
    i0, i1, j0, j1 = edges
    before, after = sums[0], sums[1]
    whole = _add(before[-1, CLOSE], before[-1, LOOSE])
    for e in range(len(i0)):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        for style in (CLOSE, LOOSE):
            scores[style, e] += before[tail, style] + after[head, style] - whole
        if i0[e] == i1[e] or j0[e] == j1[e]:
            gap = _SOURCE_GAP if j0[e] == j1[e] else _TARGET_GAP
            onward = _add(_add(after[head, CLOSE], after[head, LOOSE]), after[head, gap])
            scores[2, e] = before[head, gap] + onward - whole


class Posteriors(NamedTuple):
    """The probability of each edge in each state, and the log of the sum over all paths."""

    close: np.ndarray
    loose: np.ndarray
    gap: np.ndarray
    likelihood: float

    def any_state(self) -> np.ndarray:
        return self.close + self.loose + self.gap


def posteriors(
    band: Band, edges: Spans, scores: tuple[np.ndarray, ...], moves: Transitions
) -> Posteriors:
    """`scores` are those of a close translation and, if the method has them, of a loose one."""
    sums, origins = np.full((2, band.cells(), 4), NEVER), band.origins()
    table = np.full((3, len(edges.i0)), NEVER, np.float32)
    for row, given in zip(table, scores, strict=False):
        row[:] = given
    together(
        lambda: _forward(origins, edges, table, moves, sums[0]),
        lambda: _backward(origins, edges, table, moves, sums[1]),
    )
    _through(origins, edges, table, sums)
    # Denormal floats are slow, so no probability is smaller than this.
    close, loose, gap = np.exp(np.clip(table, -4 * _NEGLIGIBLE, 0, out=table), out=table)
    return Posteriors(close, loose, gap, float(np.logaddexp(*sums[0, -1, :2])))


def confidences(edges: Spans, found: Posteriors) -> np.ndarray:
    """A sentence without a partner is the same bead wherever the other side stands."""
    chance = found.any_state()
    for own, alone in ((edges.i0, edges.j0 == edges.j1), (edges.j0, edges.i0 == edges.i1)):
        chance[alone] = np.bincount(own[alone], chance[alone])[own[alone]]
    return np.minimum(chance, 1)


@kernel
def _best_edges(origins: np.ndarray, edges: Spans, gains: np.ndarray, cells: int) -> np.ndarray:
    """best[head] = max(best[tail] + gain). The path is listed from its end."""
    i0, i1, j0, j1 = edges
    best, came_by = np.full(cells, -np.inf), np.full(cells, -1)
    best[0] = 0.0
    for e in range(len(gains)):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        if best[tail] + gains[e] > best[head]:
            best[head], came_by[head] = best[tail] + gains[e], e
    cell, steps, path = cells - 1, 0, np.empty(cells, np.int64)
    while came_by[cell] >= 0:
        e = path[steps] = came_by[cell]
        cell, steps = origins[i0[e]] + j0[e], steps + 1
    return path[:steps]


def best_path(band: Band, edges: Spans, gains: np.ndarray) -> np.ndarray:
    """The edges from the first cell to the last whose gains have the greatest sum."""
    return _best_edges(band.origins(), edges, gains.astype(np.float32), band.cells())[::-1]
