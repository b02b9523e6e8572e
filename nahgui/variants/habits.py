"""What a corpus shows of its scribes' habits, with no decision to go on."""

import numpy as np

from nahgui.variants.edits import BUCKETS, EDGE, SWAP, Edits, Letters, hashed

_LONG = 6  # Two words this long are seldom one letter apart by chance.


class Habits:
    """A spelling habit parts many long words, anywhere in them, and leaves contexts alike."""

    def __init__(
        self, keys: Letters, counts: np.ndarray, pairs: np.ndarray, contexts: np.ndarray
    ) -> None:
        self._counts, self._letters = counts, np.bincount(keys.points) + 20.0
        band = self._band(pairs)
        self._usual = np.bincount(band, np.sqrt(contexts), 64) / np.bincount(band, None, 64).clip(1)
        edits = Edits.between(keys, pairs)
        alone, long = edits.alone, keys.longer(pairs)[edits.pair] >= _LONG
        kind = hashed(edits.kind, edits.place)
        beyond = self.beyond_usual(pairs, contexts)[edits.pair]
        self._cases = np.bincount(kind[alone & long], minlength=BUCKETS)
        self._alike = np.bincount(kind[alone], beyond[alone], BUCKETS) / (
            np.bincount(kind[alone], minlength=BUCKETS) + 15
        )

    def _band(self, pairs: np.ndarray) -> np.ndarray:
        return np.minimum(np.log2(self._counts[pairs] + 1).astype(int), 7) @ [8, 1]

    def beyond_usual(self, pairs: np.ndarray, contexts: np.ndarray) -> np.ndarray:
        """How much more alike two forms' contexts are than is usual at their frequencies."""
        return np.sqrt(contexts) - self._usual[self._band(pairs)]

    def productivity(self, edits: Edits, place: np.ndarray | int) -> np.ndarray:
        """The log of the long pairs that each edit parts, for the chances that it has to."""
        rarer = np.minimum(self._letters[edits.one], self._letters[edits.other])
        chances = np.where(edits.other > SWAP, rarer, self._letters[edits.one])
        return np.log(300 * (self._cases[hashed(edits.kind, place)] + 0.3) / chances + 0.1)

    def likeness(self, edits: Edits) -> np.ndarray:
        """`beyond_usual`, on average, for all the pairs that each edit parts."""
        return self._alike[hashed(edits.kind, edits.place)]


def surprise(keys: Letters, spellings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How foreign each key looks beside all the others: at its worst letter, and in all.

    Slips and abbreviations look foreign; inflections do not. It is a letter 4-gram model that
    leaves out the key itself, which `spellings` forms share.
    """
    points = np.insert(keys.points.astype(np.int64), keys.starts[1:], EDGE)
    share = np.repeat(1 / spellings, keys.lengths + 1)
    chance = np.bincount(points)[points] / len(points)
    history, earlier = np.zeros_like(points), points
    for _order in range(3):
        earlier = np.where((earlier == EDGE) & (history != 0), EDGE, np.roll(earlier, 1))
        history = hashed(history, earlier)
        gram = hashed(history, points)
        seen, chances = (np.maximum(np.bincount(c, share)[c] - 1, 0) for c in (gram, history))
        chance = (seen + 5 * chance) / (chances + 5)
    cost, starts = -np.log(chance), keys.starts[:-1] + np.arange(len(spellings))
    return np.maximum.reduceat(cost, starts), np.add.reduceat(cost, starts)
