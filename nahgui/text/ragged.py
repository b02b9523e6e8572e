"""Strings as numbers, and rows of such numbers in flat arrays."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np


class Ragged(NamedTuple):
    """Rows of any length, such as the words of each sentence: `ids[ends[i]:ends[i + 1]]`."""

    ids: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]], numbers: dict[str, int]) -> "Ragged":
        ids, ends = array("i"), array("q", [0])
        for row in rows:  # One at a time, so that a long text's strings never exist all at once.
            ids.extend(map(numbers.__getitem__, row))
            ends.append(len(ids))
        return cls(np.array(ids, np.int32), np.array(ends, np.int64))

    @classmethod
    def of_pairs(cls, rows: np.ndarray, ids: np.ndarray, size: int) -> "Ragged":
        """`size` rows, each with the distinct ids that are paired with it, in rising order."""
        rows, ids = unpack(np.unique(pack(rows, ids)))
        return cls(ids, running_total(np.bincount(rows, minlength=size)))

    def row(self, number: int) -> np.ndarray:
        return self.ids[self.ends[number] : self.ends[number + 1]]

    def lengths(self) -> np.ndarray:
        return np.diff(self.ends)

    def owners(self) -> np.ndarray:
        """The row of each item."""
        return np.repeat(np.arange(len(self.ends) - 1), self.lengths())

    def joined(self, starts: np.ndarray, stops: np.ndarray) -> "Ragged":
        """A row for each range of rows."""
        sizes = self.ends[stops] - self.ends[starts]
        return Ragged(self.ids[runs(self.ends[starts], sizes)], running_total(sizes))

    def expand(self, parts: "Ragged") -> "Ragged":
        """Put in the place of each item the items that `parts` lists for it."""
        ids, ends = parts.joined(self.ids, self.ids + 1)
        return Ragged(ids, ends[self.ends])

    def only(self, wanted: np.ndarray) -> "Ragged":
        kept = np.flatnonzero(wanted[self.ids])
        return Ragged(self.ids[kept], np.searchsorted(kept, self.ends))


def running_total(sizes: np.ndarray | Sequence[int]) -> np.ndarray:
    totals = np.zeros(len(sizes) + 1, np.int64)
    totals[1:] = sizes
    return np.cumsum(totals, out=totals)


def runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges from each start, one after the other."""
    ends = running_total(sizes)
    found = np.repeat(starts - ends[:-1], sizes)
    found += np.arange(ends[-1])
    return found


def pack(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One integer for each pair of numbers, which sorts and compares as the pair would."""
    return first.astype(np.int64, copy=False) << 32 | second


def unpack(packed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return packed >> 32, packed & 0xFFFFFFFF


def numbering(*first: Hashable) -> dict[Any, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count(len(first)).__next__, zip(first, count()))


def numbered(labels: Iterable[Hashable]) -> np.ndarray:
    """Each label's number, in order of first appearance."""
    return np.fromiter(map(numbering().__getitem__, labels), np.int64)
