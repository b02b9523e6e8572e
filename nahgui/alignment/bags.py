"""Sentences as numbered words, and the array arithmetic for them."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np


class Bags(NamedTuple):
    """Numbered items of each sentence, in order: sentence `i` has `ids[ends[i]:ends[i + 1]]`."""

    ids: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]], numbers: dict[str, int]) -> "Bags":
        ids, ends = array("i"), array("q", [0])
        for row in rows:  # One at a time, so that a long text's strings never exist all at once.
            ids.extend(map(numbers.__getitem__, row))
            ends.append(len(ids))
        return cls(np.array(ids, np.int32), np.array(ends, np.int64))

    def expand(self, parts: "Bags") -> "Bags":
        """Put in the place of each item the items that `parts` lists for it."""
        starts = parts.ends[self.ids]
        sizes = parts.ends[self.ids + 1] - starts
        return Bags(parts.ids[runs(starts, sizes)], running_total(sizes)[self.ends])

    def only(self, wanted: np.ndarray) -> "Bags":
        kept = np.flatnonzero(wanted[self.ids])
        return Bags(self.ids[kept], np.searchsorted(kept, self.ends))

    def owners(self) -> np.ndarray:
        """The sentence of each item."""
        return np.repeat(np.arange(len(self.ends) - 1), np.diff(self.ends))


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


def numbering() -> dict[str, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)
