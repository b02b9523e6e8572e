"""An alternation that keeps being accepted, and its other cases."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nahgui.i18n import N_
from nahgui.project.core import Project
from nahgui.project.variants.deciding import accept
from nahgui.store import variant_decisions, variant_proposals
from nahgui.store.beads import SOURCE
from nahgui.variants.differences import pattern

_RECURS = 3
_RECENT = 150


@dataclass(frozen=True)
class Offer:
    pattern: str  # Such as "i/j".
    accepted: int
    heads: list[str]  # The proposals that differ in just the same way, the most doubtful first.


def offer(project: Project, side: int = SOURCE) -> Offer | None:
    """For the alternation accepted most lately, of those that were accepted several times."""
    recent = variant_decisions.latest_clusters(project.db, side, _RECENT)
    # A large cluster shows each of its alternations once, in some pair of its forms.
    shown = Counter(
        single
        for forms in recent
        for single in sorted({pattern((a, b)) for a in forms[:6] for b in forms[:6] if a < b})
        if "," not in single
    )
    for letters, times in shown.items():
        if times >= _RECURS and (
            heads := variant_proposals.untouched_with(project.db, side, letters)
        ):
            return Offer(letters, times, heads)
    return None


def accept_all(project: Project, clusters: Sequence[Sequence[str]], side: int = SOURCE) -> int:
    """Accept clusters as one step, but for any that a decision touches by now. Gives how many."""
    accepted = 0
    with project.edit(N_("Accept spelling variants in bulk"), "", "bulk"):
        for forms in clusters:
            if not variant_decisions.around(project.db, side, forms):
                accept(project, forms, side=side)
                accepted += 1
    return accepted
