"""Many rows of numbers in two flat arrays, as kernels want them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from nahgui.kernels import kernel


@dataclass(frozen=True)
class Ragged:
    values: np.ndarray
    starts: np.ndarray  # Row i is values[starts[i] : starts[i + 1]].

    @staticmethod
    def of(rows: Sequence[Sequence[int]], dtype: type = np.int32) -> "Ragged":
        return Ragged(np.fromiter(chain.from_iterable(rows), dtype), offsets(map(len, rows)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def through(self, table: "Ragged") -> "Ragged":
        """Replace each value by that row of `table`: words by their letters, for one."""
        return Ragged(*_expand(self.values, self.starts, table.values, table.starts))

    def take(self, rows: np.ndarray) -> "Ragged":
        return Ragged(rows.astype(np.int32), np.arange(len(rows) + 1, dtype=np.int64)).through(self)

    def sums(self, weights: np.ndarray) -> np.ndarray:
        """For each row, the total weight of its values."""
        return _sums(self.values, self.starts, weights.astype(np.float64))

    def beside(self, other: "Ragged") -> "Ragged":
        """Each row followed by the same row of `other`."""
        count = len(self)
        both = Ragged(
            np.concatenate([self.values, other.values]),
            np.concatenate([self.starts[:-1], other.starts + len(self.values)]),
        )
        halves = np.arange(2 * count, dtype=np.int32).reshape(2, count).T.ravel()
        return Ragged(halves, 2 * np.arange(count + 1, dtype=np.int64)).through(both)


def offsets(lengths: Iterable[int]) -> np.ndarray:
    return np.fromiter(chain([0], lengths), np.int64).cumsum()


@kernel
def _expand(
    values: np.ndarray, starts: np.ndarray, parts: np.ndarray, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    size = 0
    for value in values:
        size += bounds[value + 1] - bounds[value]
    expanded = np.empty(size, parts.dtype)
    new_starts = np.zeros(len(starts), np.int64)
    end = 0
    for row in range(len(starts) - 1):
        for value in values[starts[row] : starts[row + 1]]:
            for at in range(bounds[value], bounds[value + 1]):
                expanded[end] = parts[at]
                end += 1
        new_starts[row + 1] = end
    return expanded, new_starts


@kernel
def _sums(values: np.ndarray, starts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(starts) - 1)
    for row in range(len(totals)):
        for value in values[starts[row] : starts[row + 1]]:
            totals[row] += weights[value]
    return totals
