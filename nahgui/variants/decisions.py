"""What a linguist has decided about forms, as constraints and as training data."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Decisions:
    """Forms in one cluster are one word. Forms compared and left apart are different words."""

    cluster_of: Mapping[str, Hashable] = field(default_factory=dict)
    comparisons: tuple[frozenset[str], ...] = ()  # Forms that were judged side by side.
    unsure: frozenset[str] = frozenset()  # Kept where they are, and never learnt from.
    finished: bool = False  # The clusters were searched for missing forms.

    @classmethod
    def of_finished(cls, cluster_of: Mapping[str, Hashable]) -> "Decisions":
        return cls(cluster_of, (frozenset(cluster_of),), finished=True)

    def comparisons_by_form(self) -> dict[str, set[int]]:
        found: dict[str, set[int]] = defaultdict(set)
        for number, forms in enumerate(self.comparisons):
            for form in forms:
                found[form].add(number)
        return found

    def without(self, forms: Collection[str]) -> "Decisions":
        """As if these forms had never been looked at."""
        return Decisions(
            {form: cluster for form, cluster in self.cluster_of.items() if form not in forms},
            tuple(compared.difference(forms) for compared in self.comparisons),
            self.unsure.difference(forms),
            self.finished,
        )


def grouped(labelled: Iterable[tuple[Item, Hashable]]) -> list[list[Item]]:
    """The items that share each label, in order of first appearance."""
    groups: dict[Hashable, list[Item]] = defaultdict(list)
    for item, label in labelled:
        groups[label].append(item)
    return list(groups.values())
