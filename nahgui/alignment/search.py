"""One search of the lattice: the possible beads near a path, and the best way through them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nahgui.alignment import band as bands
from nahgui.alignment import lattice
from nahgui.alignment.lengths import LONGEST_RUN
from nahgui.alignment.settings import Priors
from nahgui.alignment.sides import Bitext
from nahgui.alignment.spans import Spans, Weighted
from nahgui.alignment.threads import together


def prior_table(priors: Priors) -> np.ndarray:
    table = np.zeros((LONGEST_RUN + 1, LONGEST_RUN + 1))
    table[tuple(np.array(list(priors)).T)] = list(priors.values())
    return table


@dataclass(frozen=True)
class Search:
    band: lattice.Band
    edges: Spans
    forced: np.ndarray  # The edges of whole passages, which have no rival.
    moves: lattice.Transitions = lattice.BEADS_ONLY

    @classmethod
    def near(
        cls,
        bitext: Bitext,
        path: Spans,
        radius: np.ndarray | int,
        priors: Priors,
        shift: float = 0.0,
        slack: float = 1.0,
    ) -> "Search":
        """`slack` limits how far the lengths of a large bead may stray from the `shift`."""
        passages, scale = bitext.passages, np.exp(shift / 2)
        band = bands.around(path, radius, passages)
        lengths = bitext.source.characters * scale, bitext.target.characters / scale
        limits = lattice.Limits(*passages.owners(), *lengths, slack)
        edges = lattice.possible_beads(band, np.array(list(priors)), limits)
        forced = np.zeros(len(edges.i0), bool)
        if bitext.whole.any():
            whole = bitext.whole & passages.two_sided()
            source, target = (np.append(whole[owner], False) for owner in passages.owners())
            forced = np.where(edges.i1 > edges.i0, source[edges.i0], target[edges.j0])
            kept = ~forced | edges.two_sided()
            edges, forced = edges.take(kept), forced[kept]
        return cls(band, edges, forced)

    def log_priors(self, table: np.ndarray) -> np.ndarray:
        return np.log(table + 1e-30).astype(np.float32)[self.edges.sizes()]

    def posteriors(self, *scores: np.ndarray) -> lattice.Posteriors:
        return lattice.posteriors(self.band, self.edges, scores, self.moves)

    def cell_posteriors(self, found: lattice.Posteriors) -> np.ndarray:
        """For each edge, the probability that the true path goes through its last cell."""
        heads = self.band.origins()[self.edges.i1] + self.edges.j1
        return np.minimum(np.bincount(heads, found.any_state()), 1)[heads]

    def loose_rows(self, found: lattice.Posteriors) -> np.ndarray:
        """Whether the edges that leave each row are more likely loose than not."""
        rows = len(self.band.low)
        return np.bincount(self.edges.i0, found.loose - found.close - found.gap, rows) > 0

    def confidences(self, scores: np.ndarray) -> np.ndarray:
        return lattice.confidences(self.edges, self.posteriors(scores))

    def best(self, gains: np.ndarray) -> np.ndarray:
        return lattice.best_path(self.band, self.edges, gains)

    def likely(self, chances: np.ndarray, least: float) -> Weighted:
        return Weighted(self.edges, chances.astype(float)).take(
            (chances > least) & self.edges.two_sided()
        )

    def only(self, kept: np.ndarray) -> "Search":
        return replace(self, edges=self.edges.take(kept), forced=self.forced[kept])


def both_ways(
    score: Callable[[int, Weighted, Spans], np.ndarray], beads: Weighted, edges: Spans
) -> np.ndarray:
    """The mean of a score from each side to the other, each on a core of its own."""
    forward, backward = together(
        lambda: score(0, beads, edges), lambda: score(1, beads.flipped(), edges.flipped())
    )
    return (forward + backward) / 2
