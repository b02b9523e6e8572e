"""Agglomerative clustering over sparse links, which never undoes or crosses a decision."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import Literal

from nahgui.progress import Progress, silent
from nahgui.variants.decisions import Decisions, grouped

Linkage = Literal["single", "average", "complete"]
Link = tuple[int, int, float]  # Two forms and their similarity; pairs not linked have 0.
DECIDED = 2.0  # The similarity of a merge that a person made.


@dataclass(frozen=True)
class Tree:
    """Merges, the strongest first. Each keeps the lower number, that of the more frequent form."""

    size: int
    merges: list[Link]

    def cut(self, least: float) -> list[int]:
        """For each form, the first form of its cluster."""
        head = list(range(self.size))
        for kept, joined, similarity in self.merges:
            if similarity >= least - 1e-9:
                head[joined] = kept
        for form in range(self.size):
            head[form] = head[head[form]]
        return head


def agglomerate(
    forms: Sequence[str],
    links: Iterable[Link],
    linkage: Linkage,
    decisions: Decisions,
    floor: float,
    weights: Sequence[float] = (),
    progress: Progress = silent,
) -> Tree:
    """Merge clusters, most similar first, while their similarity reaches `floor`.

    `weights` say how much each form counts in an average.
    """
    near: dict[int, dict[int, float]] = defaultdict(dict)
    for one, other, similarity in links:
        near[one][other] = near[other][one] = similarity
    sizes = list(weights) or [1.0] * len(forms)
    by_form = decisions.comparisons_by_form()
    compared = {i: by_form[form] for i, form in enumerate(forms) if form in by_form}
    merges: list[Link] = []
    pick = {"single": max, "complete": min}.get(linkage)

    def merge(kept: int, joined: int, similarity: float) -> None:
        ours, theirs = near[kept], near.pop(joined, {})
        share = sizes[kept] / (sizes[kept] + sizes[joined])
        ours.pop(joined, None)
        for third in (ours.keys() | theirs.keys()) - {kept}:
            a, b = ours.get(third, 0.0), theirs.get(third, 0.0)
            value = pick(a, b) if pick else share * a + (1 - share) * b
            near[third].pop(joined, None)
            ours[third] = near[third][kept] = value
        sizes[kept] += sizes[joined]
        if joined in compared:
            compared[kept] = compared.get(kept, set()) | compared[joined]
        merges.append((kept, joined, similarity))

    decided = decisions.cluster_of
    for first, *rest in grouped((i, decided[f]) for i, f in enumerate(forms) if f in decided):
        for form in rest:
            merge(first, form, DECIDED)
    floor = max(floor - 1e-9, 1e-9)
    heap = [(-s, a, b) for a, row in near.items() for b, s in row.items() if a < b and s >= floor]
    heapify(heap)
    while heap:
        negated, kept, joined = heappop(heap)
        if near[kept].get(joined) != -negated:
            continue
        if kept in compared and not compared[kept].isdisjoint(compared.get(joined, ())):
            continue
        merge(kept, joined, -negated)
        if len(merges) % 500 == 0:
            progress((1 + negated) / (1.001 - floor))
        for third, similarity in near[kept].items():
            if similarity >= floor:
                heappush(heap, (-similarity, min(kept, third), max(kept, third)))
    return Tree(len(forms), merges)
