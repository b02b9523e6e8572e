"""Seeded, stratified draws."""

from collections.abc import Mapping

import numpy as np

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.testsets.plan import BANDS

_SMALL_FAMILY = 4


def bands(lengths: np.ndarray) -> np.ndarray:
    return np.searchsorted(BANDS, lengths, side="right")


def draw(
    strata: np.ndarray, families: np.ndarray, free: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Up to `count` free rows, shuffled, with each stratum's share of all the rows.

    `strata` has a row for each level, the widest first: dialect, text, length. No two rows drawn
    are of one family. Rows with no look-alike go first, so that training loses as few as possible.
    """
    relatives = np.bincount(families)[families]
    order = np.lexsort(strata[::-1])
    changes = np.logical_or.accumulate(np.diff(strata[:, order], prepend=-1) != 0)
    groups = np.vstack([np.zeros(len(free), np.int64), changes.cumsum(axis=1)])
    # Evenly spaced points over the sorted rows keep every level within one pair of its share.
    owed = ((np.arange(count) + rng.random()) * len(free) / max(count, 1)).astype(np.int64)
    drawn: dict[int, int] = {}
    last = len(strata)
    # A stratum that runs short borrows from its text, and only then takes look-alikes.
    for level, most in (last, 1), (last - 1, 1), (last - 1, _SMALL_FAMILY), (0, len(free)):
        places = np.flatnonzero((free & (relatives <= most))[order]) if len(owed) else owed
        places = places[np.lexsort((rng.random(len(places)), relatives[order[places]]))]
        debts: dict[int, list[int]] = {}
        for point, group in zip(owed.tolist(), groups[level, owed].tolist(), strict=True):
            debts.setdefault(group, []).append(point)
        rows = order[places]
        for row, group, family in np.stack(
            [rows, groups[level, places], families[rows]]
        ).T.tolist():
            if debts.get(group) and family not in drawn:
                debts[group].pop()
                drawn[family] = row
        owed = np.array([point for points in debts.values() for point in points], np.int64)
    return rng.permutation(np.fromiter(drawn.values(), np.int64))


def whole_texts(
    sizes: Mapping[int, int], dev: int, test: int, rng: np.random.Generator
) -> tuple[list[int], list[int]]:
    """Texts for development and for the test, with about so many pairs. The largest is kept."""
    if len(sizes) < 2 + (dev > 0):
        raise UserError(_("There are too few texts to give each part whole ones."))
    left = sorted(sizes, key=sizes.__getitem__)[:-1]
    rng.shuffle(left)
    chosen: list[list[int]] = []
    for wanted, spare in (test, int(dev > 0)), (dev, 0):
        texts: list[int] = []
        for text in left:
            if sizes[text] <= wanted and len(texts) + spare < len(left):
                texts.append(text)
                wanted -= sizes[text]
        if wanted and not texts:
            texts = [min(left, key=sizes.__getitem__)]
        left = [text for text in left if text not in texts]
        chosen.append(texts)
    return chosen[1], chosen[0]
