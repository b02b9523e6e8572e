"""From the odds of spans to analyses."""

from itertools import pairwise

import numpy as np

from nahgui.morphology.analysis import Analysis
from nahgui.morphology.joints import cut
from nahgui.morphology.lattice import Lattice

BATCH = 2_000  # Words decoded at once.
UNLIKELY = 0.005


def analyses(lattice: Lattice, odds: np.ndarray) -> list[Analysis]:
    """Cut wherever a boundary is likelier than not, which makes the fewest wrong boundaries."""
    chances = lattice.posterior(odds)[0].sum(axis=1)
    boundaries = np.bincount(lattice.start_place, chances, len(lattice.places))
    cuts = np.flatnonzero((boundaries > 0.5) & lattice.inner)
    offsets = (cuts - lattice.word_places[lattice.place_word[cuts]]).tolist()
    kept = np.flatnonzero(chances > UNLIKELY)
    starts = lattice.start[kept] - lattice.word_start[lattice.word[kept]]
    columns = starts, starts + lattice.size[kept], chances[kept].round(3)
    candidates = list(zip(*(column.tolist() for column in columns), strict=True))
    return [
        Analysis(cut(word, offsets[slice(*own_cuts)]), tuple(candidates[slice(*own_spans)]))
        for word, own_cuts, own_spans in zip(
            lattice.words,
            pairwise(np.searchsorted(cuts, lattice.word_places).tolist()),
            pairwise(np.searchsorted(kept, lattice.word_spans).tolist()),
            strict=True,
        )
    ]
