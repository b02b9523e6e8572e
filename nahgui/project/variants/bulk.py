"""An alternation that keeps being accepted, and its other cases."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from nahgui.i18n import N_
from nahgui.project.core import Project
from nahgui.project.variants.deciding import accept
from nahgui.store import variant_decisions, variant_proposals
from nahgui.store.beads import SOURCE
from nahgui.variants.differences import pattern

_RECURS = 3
_RECENT = 150
_MOST_CASES = 1000  # In one preview; the rest are offered next.


@dataclass(frozen=True)
class Offer:
    pattern: str  # Such as "i/j".
    accepted: int
    heads: list[str]  # The proposals that differ in just the same way, the most doubtful first.


def offer(project: Project, side: int = SOURCE) -> Offer | None:
    """For the alternation accepted most lately, of those that were accepted several times."""
    recent = variant_decisions.latest_clusters(project.db, side, _RECENT)
    shown = Counter(letters for forms in recent for letters in _alternations(tuple(forms[:6])))
    for letters, times in shown.items():
        if times >= _RECURS and (
            heads := variant_proposals.untouched_with(project.db, side, letters, _MOST_CASES)
        ):
            return Offer(letters, times, heads)
    return None


@lru_cache(maxsize=2 * _RECENT)
def _alternations(forms: tuple[str, ...]) -> list[str]:
    """Those that are all that parts some pair of a cluster's forms."""
    return sorted(found for found in {*map(pattern, combinations(forms, 2))} if "," not in found)


def accept_all(project: Project, clusters: Sequence[Sequence[str]], side: int = SOURCE) -> int:
    """Accept clusters as one step, but for any that a decision touches by now. Gives how many."""
    accepted = 0
    with project.edit(N_("Accept spelling variants in bulk"), "", "bulk"):
        for forms in clusters:
            if not variant_decisions.around(project.db, side, forms):
                accept(project, forms, side=side)
                accepted += 1
    return accepted
