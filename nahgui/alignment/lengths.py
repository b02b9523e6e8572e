"""Evidence from lengths: long sentences have long translations."""

from dataclasses import dataclass
from functools import cached_property
from math import erfc, lgamma, pi, sqrt

import numpy as np

from nahgui.alignment.spans import Spans, Weighted

LONGEST_RUN = 6
# Lengths fall into classes 2.5% apart, so that scoring a bead is a look-up in a table.
_STEP, _CLASSES = 0.025, 300
_SHORT = 4  # Added to each length, so that the ratio of two tiny ones means little.
_LOG = np.log(_SHORT) + _STEP * np.arange(_CLASSES)
_USUAL = 4.3  # The log length at which the slope adds nothing to the shift.


def _classes(total: np.ndarray) -> np.ndarray:
    """The length class of the `size` sentences that end before `i`, at `[size, i]`."""
    ends = np.arange(len(total))
    lengths = total - total[np.maximum(ends - np.arange(LONGEST_RUN + 1)[:, None], 0)]
    return np.minimum(np.log1p(lengths / _SHORT) / _STEP + 0.5, _CLASSES - 1).astype(np.int16)


def _chance(found: np.ndarray) -> np.ndarray:
    """The log density of each length class among runs of each size, whatever they translate."""
    rows = []
    for size, row in enumerate(found):
        seen = np.bincount(row[size:], minlength=_CLASSES)
        middle = _LOG[row[size:]].mean() if seen.any() else 4.0
        width = 0.12 + 1.0 / sqrt(1 + seen.sum())
        near = np.exp(-0.5 * ((_LOG[:, None] - _LOG) / width) ** 2) / (width * sqrt(2 * pi))
        broad = np.exp(-0.5 * (_LOG - middle) ** 2) / sqrt(2 * pi) + 0.01
        rows.append(np.log((near @ seen + 8 * broad) / (seen.sum() + 8)))
    return np.array(rows, np.float32)


@dataclass(frozen=True)
class LengthModel:
    """The log ratio of the lengths follows Student's t, tighter for longer beads."""

    shift: float
    spread: float = 1.0
    slope: float = 0.0
    freedom: float = 4.0  # Many degrees make it the normal distribution.

    def _scale(self, mean: np.ndarray) -> np.ndarray:
        return self.spread * np.sqrt(0.008 + 1.2 * np.exp(-mean))

    @cached_property
    def table(self) -> np.ndarray:
        """The log density for each source and target class."""
        mean, ratio = (_LOG[:, None] + _LOG) / 2, _LOG - _LOG[:, None]
        scale, free = self._scale(mean), self.freedom
        error = (ratio - self.shift - self.slope * (mean - _USUAL)) / scale
        constant = lgamma((free + 1) / 2) - lgamma(free / 2) - 0.5 * np.log(free * pi)
        density = constant - np.log(scale) - (free + 1) / 2 * np.log1p(error**2 / free)
        return density.astype(np.float32)

    def refit(self, source: np.ndarray, target: np.ndarray, weights: np.ndarray) -> "LengthModel":
        """Fit the length classes of weighted beads. A few beads move the model only a little."""
        mean, ratio = (_LOG[source] + _LOG[target]) / 2 - _USUAL, _LOG[target] - _LOG[source]
        model = self
        for _step in range(5):
            scale = model._scale(mean + _USUAL)
            error = (ratio - model.shift - model.slope * mean) / scale
            trust = weights * (self.freedom + 1) / (self.freedom + error**2)
            pull = trust / scale**2
            shift = (pull @ (ratio - model.slope * mean) + 50 * self.shift) / (pull.sum() + 50)
            slope = pull @ ((ratio - shift) * mean) / (pull @ mean**2 + 1000)
            spread = sqrt((trust @ (error * model.spread) ** 2 + 10) / (weights.sum() + 10))
            model = LengthModel(float(shift), max(spread, 0.3), float(slope), self.freedom)
        return model


class Lengths:
    """The lengths of a bitext's runs of sentences, from running totals in characters or words."""

    def __init__(self, source: np.ndarray, target: np.ndarray) -> None:
        self.totals = source, target
        self.source, self.target = _classes(source), _classes(target)
        self._chance = _chance(self.source), _chance(self.target)

    def first_guesses(self, n: int, m: int) -> list[LengthModel]:
        """The ratio of the whole texts and, lest one has a long part of its own, of sentences."""
        source, target = self.totals
        whole = np.log((target[m] + 200) / (source[n] + 200))
        each = whole - np.log((m + 2) / (n + 2))
        shifts = [whole] if abs(whole - each) < 0.1 else [whole, each]
        if min(n, m) < 8:
            shifts = [np.log((target[-1] + 500) / (source[-1] + 500)) / 2]
        return [LengthModel(float(shift), 1.2) for shift in shifts]

    def _of(self, beads: Spans) -> tuple[np.ndarray, np.ndarray]:
        source, target = (np.minimum(size, LONGEST_RUN) for size in beads.sizes())
        return self.source[source, beads.i1], self.target[target, beads.j1]

    def refit(self, model: LengthModel, beads: Weighted) -> LengthModel:
        return model.refit(*self._of(beads.spans), beads.weights)

    def table(self, model: LengthModel, source: int, target: int) -> np.ndarray:
        """What `score` gives a bead of this shape, for each pair of classes."""
        return model.table - (self._chance[0][source][:, None] + self._chance[1][target]) / 2

    def score(self, model: LengthModel, edges: Spans) -> np.ndarray:
        """The log odds of these lengths for a translation, against unrelated sentences."""
        source, target = self._of(edges)
        sizes = edges.sizes()
        chance = self._chance[0][sizes[0], source] + self._chance[1][sizes[1], target]
        return (model.table[source, target] - chance / 2) * edges.two_sided()


def normal_tail(
    source: np.ndarray, target: np.ndarray, ratio: float, variance: float
) -> np.ndarray:
    """Gale and Church's score: the log of the two-sided tail of the difference in length."""
    # As in their program, the variance grows with the mean of the two lengths.
    mean = (source + target / ratio) / 2 + 1e-9
    delta = np.abs(target - ratio * source) / np.sqrt(mean * variance)
    grid = np.linspace(0, 30, 601)
    tail = np.log([erfc(z / sqrt(2)) for z in grid])
    return np.interp(delta, grid, tail) - np.maximum(delta**2 - grid[-1] ** 2, 0) / 2
