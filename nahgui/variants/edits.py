"""The letters in which two forms differ, found for many pairs at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nahgui.kernels import kernel

LONGEST = 64  # Letters compared; longer strings are not words.
GAP, EDGE, SWAP = 0, 1, 2  # Stand for no letter, the edge of the word, and a transposition.
MEDIAL, INITIAL, FINAL = 0, 1, 2
BUCKETS = 1 << 20  # Far more than a corpus has kinds of edit.
_MULTIPLIER = 0x2545F4914F6CDD1D  # That of the xorshift* generator.
# Set so that a change or a swap costs more than one gap and less than two.
_GAP_COST, _CHANGE_COST = 4, 5


def hashed(*parts: np.ndarray | int) -> np.ndarray:
    """A number below `BUCKETS` for each combination of values."""
    code = np.zeros(1, np.int64)
    for part in parts:
        code = (code + part + 1) * _MULTIPLIER
    return (code >> 40) & (BUCKETS - 1)


@dataclass(frozen=True)
class Letters:
    """Strings as one array of code points."""

    points: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Letters":
        cut = [string[:LONGEST] for string in strings]
        points = np.frombuffer("".join(cut).encode("utf-32-le"), dtype=np.int32)
        return cls(points, np.cumsum([0, *map(len, cut)]))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def longer(self, pairs: np.ndarray) -> np.ndarray:
        """The length of each pair's longer string."""
        return self.lengths[pairs].max(axis=1, initial=0)


@dataclass(frozen=True)
class Edits:
    """One entry per edit, pair by pair. `one` > `other`, so `other` is the gap if there is one."""

    pair: np.ndarray
    one: np.ndarray
    other: np.ndarray
    before: np.ndarray
    after: np.ndarray
    joined: np.ndarray  # The next edit follows with no matching letter between.
    adds: np.ndarray  # 1 or -1 if the pair's first or second form has a letter more, else 0.

    @classmethod
    def between(cls, letters: Letters, pairs: np.ndarray) -> "Edits":
        pairs = np.ascontiguousarray(pairs, np.int64)  # Another layout would compile anew.
        return cls(*_align(letters.points, letters.starts, pairs).T.astype(np.int64, order="C"))

    @cached_property
    def place(self) -> np.ndarray:
        return np.where(self.after == EDGE, FINAL, np.where(self.before == EDGE, INITIAL, MEDIAL))

    @cached_property
    def alone(self) -> np.ndarray:
        """Whether it is its pair's only edit."""
        return np.bincount(self.pair)[self.pair] == 1

    @cached_property
    def doubles(self) -> np.ndarray:
        return (self.other == GAP) & ((self.one == self.before) | (self.one == self.after))

    @cached_property
    def kind(self) -> np.ndarray:
        return hashed(self.one, self.other, self.doubles)


@kernel
def _align(points: np.ndarray, starts: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    # Damerau-Levenshtein, for a[i:] and b[j:]. cost[i, j] is the least of cost[i + 1, j] and
    # cost[i, j + 1] with a gap, cost[i + 1, j + 1] with any change, cost[i + 2, j + 2] with a swap.
    found = np.empty((2 * len(pairs) + 2 * LONGEST, 7), np.int32)
    cost = np.empty((LONGEST + 1, LONGEST + 1), np.int32)
    size = 0
    for pair in range(len(pairs)):
        if size + 2 * LONGEST > len(found):
            found = np.concatenate((found, found))
        a = points[starts[pairs[pair, 0]] : starts[pairs[pair, 0] + 1]]
        b = points[starts[pairs[pair, 1]] : starts[pairs[pair, 1] + 1]]
        n, m, first = len(a), len(b), 0
        while first < min(n, m) and a[first] == b[first]:
            first += 1
        while min(n, m) > first and a[n - 1] == b[m - 1]:
            n, m = n - 1, m - 1
        for i in range(n, first - 1, -1):
            for j in range(m, first - 1, -1):
                if i == n or j == m:
                    cost[i, j] = _GAP_COST * (n - i + m - j)
                    continue
                best = min(cost[i + 1, j], cost[i, j + 1]) + _GAP_COST
                best = min(best, cost[i + 1, j + 1] + _CHANGE_COST * (a[i] != b[j]))
                if i + 1 < n and j + 1 < m and a[i] == b[j + 1] and a[i + 1] == b[j]:
                    best = min(best, cost[i + 2, j + 2] + _CHANGE_COST)
                cost[i, j] = best
        i, j, edited = first, first, False
        while i < n or j < m:
            both = i < n and j < m
            if both and a[i] == b[j] and cost[i, j] == cost[i + 1, j + 1]:
                i, j, edited = i + 1, j + 1, False
                continue
            if both and cost[i, j] == cost[i + 1, j + 1] + _CHANGE_COST:
                x, y, di, dj = a[i], b[j], 1, 1
            elif i < n and cost[i, j] == cost[i + 1, j] + _GAP_COST:
                x, y, di, dj = a[i], GAP, 1, 0
            elif j < m and cost[i, j] == cost[i, j + 1] + _GAP_COST:
                x, y, di, dj = GAP, b[j], 0, 1
            else:
                x, y, di, dj = max(a[i], b[j]), SWAP, 2, 2
            word, at, step = (a, i, di) if x > y else (b, j, dj)
            if edited:
                found[size - 1, 5] = 1
            found[size, 0], found[size, 1], found[size, 2] = pair, max(x, y), min(x, y)
            found[size, 3] = word[at - 1] if at else EDGE
            found[size, 4] = word[at + step] if at + step < len(word) else EDGE
            found[size, 5], found[size, 6] = 0, di - dj
            i, j, size, edited = i + di, j + dj, size + 1, True
    return found[:size]
