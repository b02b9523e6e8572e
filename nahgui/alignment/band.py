"""Where to search: a line through anchors, and a band around a path."""

from bisect import bisect_left

import numpy as np

from nahgui.alignment.lattice import Band
from nahgui.alignment.spans import Anchors, Spans


def around(path: Spans, radius: np.ndarray | int, passages: Spans) -> Band:
    """The cells within `radius` of a path, short of the edges of the passages."""
    rows = np.arange(passages.i1[-1] + 1)
    low, high = _cover(path, rows)
    floor, ceiling = _cover(passages, rows)
    low = np.minimum.accumulate((low - radius)[::-1])[::-1]
    high = np.maximum.accumulate(high + radius)
    low, high = np.clip(low, floor, ceiling), np.clip(high, floor, ceiling)
    # Each row must reach the next, and each passage its corners.
    np.minimum.at(low, passages.i0, passages.j0)
    np.maximum.at(high, passages.i1, passages.j1)
    low = np.minimum.accumulate(low[::-1])[::-1]
    high = np.maximum.accumulate(high)
    low[1:] = np.minimum(low[1:], np.maximum(high[:-1], floor[1:]))
    high[:-1] = np.maximum(high[:-1], low[1:])
    return Band(low.astype(np.int64), high.astype(np.int64))


def _cover(spans: Spans, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last column of the spans that touch each row."""
    first, last = np.searchsorted(spans.i1, rows), np.searchsorted(spans.i0, rows, "right") - 1
    return spans.j0[first], spans.j1[last]


def line_through(passages: Spans, anchors: Anchors | None = None) -> Spans:
    """A path of one-row steps, straight between the passages' corners and the anchors in order."""
    i, j = np.append(0, passages.i1), np.append(0, passages.j1)
    if anchors:
        rows, columns = longest_chain(*anchors)
        i, j = np.sort(np.append(i, rows)), np.sort(np.append(j, columns))
    rows = np.arange(i[-1] + 1)
    return Spans.between(np.r_[0, rows, i[-1]], np.r_[0, np.interp(rows, i, j).round(), j[-1]])


def longest_chain(i: np.ndarray, j: np.ndarray) -> Anchors:
    """The most points that rise on both sides."""
    order = np.lexsort((-j, i))
    ends: list[int] = []
    last: list[int] = []
    before = {}
    for point, column in zip(order.tolist(), j[order].tolist(), strict=True):
        size = bisect_left(ends, column)
        before[point] = last[size - 1] if size else -1
        ends[size : size + 1], last[size : size + 1] = [column], [point]
    chain = last[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return i[chain[::-1]], j[chain[::-1]]
