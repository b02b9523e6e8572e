"""The lattice search that every method shares.

Cell `(i, j)` means that `i` source and `j` target sentences are used up. An edge is a possible
bead, from one cell to a later one. Only cells inside a band exist.
"""

from typing import NamedTuple

import numpy as np

from nahgui.alignment.spans import Spans
from nahgui.kernels import kernel

NEVER = -1e30
# An omitted passage is one event, not many: a run of one-sided beads is dear to open and cheap
# to go on with.
RUNS = (-9.0, -0.25)
NO_RUNS = (NEVER, NEVER)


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


@kernel
def _edges(
    low: np.ndarray,
    high: np.ndarray,
    shapes: np.ndarray,
    passage_i: np.ndarray,
    passage_j: np.ndarray,
    length_i: np.ndarray,
    length_j: np.ndarray,
    slack: float,
    out: np.ndarray,
) -> int:
    """List the beads inside the band, ordered by their last cell. With no room, count them."""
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
                    if i - i0 + j - j0 > 2 and (a - b) ** 2 > (a + b) * (40 + slack * (a + b)):
                        continue
                if found < out.shape[1]:
                    out[0, found], out[1, found], out[2, found], out[3, found] = i0, i, j0, j
                found += 1
    return found


def possible_beads(
    band: Band,
    shapes: np.ndarray,
    passages: Spans,
    lengths: tuple[np.ndarray, np.ndarray],
    slack: float,
) -> Spans:
    """Every bead of these shapes in the band, but for large ones of hopelessly unlike lengths."""
    given = (*band, shapes, *passages.owners(), *lengths, slack)
    out = np.empty((4, _edges(*given, np.empty((4, 0), np.int32))), np.int32)
    _edges(*given, out)
    return Spans(*out)


@kernel
def _add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))"""
    most, gap = max(a, b), abs(a - b)
    return most if gap > 18 else most + np.log1p(np.exp(-gap))


@kernel
def _posteriors(
    origins: np.ndarray,
    i0: np.ndarray,
    i1: np.ndarray,
    j0: np.ndarray,
    j1: np.ndarray,
    scores: np.ndarray,
    opening: float,
    going_on: float,
    forward: np.ndarray,
    backward: np.ndarray,
    out: np.ndarray,
) -> None:
    """Forward-backward. Column 0 sums all paths; 1 and 2 those inside a run on either side.

    all[head] += all[tail] * score + run[head]
    run[head] = all[tail] * opening + run[tail] * going_on
    """
    forward[0, 0] = backward[-1, 0] = 0.0
    for e in range(len(scores)):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        total = forward[tail, 0] + scores[e]
        if i0[e] == i1[e] or j0[e] == j1[e]:
            run = 1 if j0[e] == j1[e] else 2
            forward[head, run] = _add(forward[tail, 0] + opening, forward[tail, run] + going_on)
            total = _add(total, forward[head, run])
        forward[head, 0] = _add(forward[head, 0], total)
    whole = forward[-1, 0]
    for e in range(len(scores) - 1, -1, -1):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        total = backward[head, 0] + scores[e]
        out[0, e] = np.exp(max(-60.0, forward[tail, 0] + total - whole))
        if i0[e] == i1[e] or j0[e] == j1[e]:
            run = 1 if j0[e] == j1[e] else 2
            onward = _add(backward[head, 0], backward[head, run])
            backward[tail, run] = onward + going_on
            total = _add(total, onward + opening)
            out[1, e] = np.exp(forward[head, run] + onward - whole)
        backward[tail, 0] = _add(backward[tail, 0], total)


class Posteriors(NamedTuple):
    alone: np.ndarray  # The probability of each edge as a bead in its own right,
    in_run: np.ndarray  # and as part of an omitted passage.


def posteriors(
    band: Band, edges: Spans, scores: np.ndarray, runs: tuple[float, float]
) -> Posteriors:
    forward, backward = np.full((2, band.cells(), 3), NEVER)
    out = np.zeros((2, len(scores)), np.float32)
    _posteriors(band.origins(), *edges, scores.astype(np.float32), *runs, forward, backward, out)
    return Posteriors(*out)


def confidences(edges: Spans, found: Posteriors) -> np.ndarray:
    """A sentence without a partner is the same bead wherever the other side stands."""
    chance = found.alone + found.in_run
    for own, alone in ((edges.i0, edges.j0 == edges.j1), (edges.j0, edges.i0 == edges.i1)):
        chance[alone] = np.bincount(own[alone], chance[alone])[own[alone]]
    return np.minimum(chance, 1)


@kernel
def _best_path(
    origins: np.ndarray,
    i0: np.ndarray,
    i1: np.ndarray,
    j0: np.ndarray,
    j1: np.ndarray,
    gains: np.ndarray,
    best: np.ndarray,
    came_by: np.ndarray,
    path: np.ndarray,
) -> int:
    """best[head] = max(best[tail] + gain). The path is written from its end."""
    best[0] = 0.0
    for e in range(len(gains)):
        tail, head = origins[i0[e]] + j0[e], origins[i1[e]] + j1[e]
        if best[tail] + gains[e] > best[head]:
            best[head], came_by[head] = best[tail] + gains[e], e
    cell, steps = len(best) - 1, 0
    while came_by[cell] >= 0:
        e = path[steps] = came_by[cell]
        cell, steps = origins[i0[e]] + j0[e], steps + 1
    return steps


def best_path(band: Band, edges: Spans, gains: np.ndarray) -> np.ndarray:
    """The edges from the first cell to the last whose gains have the greatest sum."""
    best, came_by = np.full(band.cells(), -np.inf), np.full(band.cells(), -1, np.int64)
    path = np.empty(len(band.low) + band.high[-1], np.int64)
    steps = _best_path(band.origins(), *edges, gains.astype(np.float32), best, came_by, path)
    return path[:steps][::-1]
