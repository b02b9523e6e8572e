"""Where a pair's words are now. Realigning moves the cuts, never the imported letters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

_NEARBY = 5000  # Letters.


def letters(sentences: Iterable[str]) -> str:
    return "".join("".join(sentences).split())


class Strand:
    """One side of a text as imported, from the `letters` of each of its beads in order."""

    def __init__(self, beads: list[str]) -> None:
        self._text = "".join(beads)
        self._starts = [0, *accumulate(map(len, beads))]

    def beads_with(self, sought: str, near: int) -> range:
        """The beads that share the occurrence of `sought` that is closest to the bead `near`."""
        text, guess = self._text, self._starts[near]
        before = text.rfind(sought, max(0, guess - _NEARBY), guess + len(sought))
        after = text.find(sought, guess, guess + _NEARBY + len(sought))
        nearby = [start for start in (before, after) if start >= 0] or [text.find(sought)]
        start = min(nearby, key=lambda start: abs(start - guess))
        if start < 0 or not sought:
            return range(0)
        return range(
            bisect_right(self._starts, start) - 1, bisect_left(self._starts, start + len(sought))
        )
