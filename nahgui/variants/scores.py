"""Purity, pairwise and B-cubed scores of a clustering."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass
from statistics import harmonic_mean


@dataclass(frozen=True)
class Scores:
    threshold: float
    purity: float
    precision: float
    recall: float
    f1: float
    b3_precision: float
    b3_recall: float
    b3_f1: float
    types_before: int
    types_after: int


@dataclass
class Tally:
    """Sums over gold forms, so that each form can come from a different run."""

    forms: int = 0
    right: int = 0
    proposed: int = 0
    wanted: int = 0
    pure: float = 0
    b3_precision: float = 0
    b3_recall: float = 0

    def add(
        self, found: Mapping[str, Hashable], gold: Mapping[str, Hashable], scored: Container[str]
    ) -> None:
        joint = Counter((found[form], cluster) for form, cluster in gold.items())
        found_sizes, gold_sizes = Counter(found[form] for form in gold), Counter(gold.values())
        majority: dict[Hashable, int] = defaultdict(int)
        for (mine, _cluster), count in joint.items():
            majority[mine] = max(majority[mine], count)
        for form, cluster in gold.items():
            if form in scored:
                both, size = joint[found[form], cluster], found_sizes[found[form]]
                self.forms += 1
                self.right += both - 1
                self.proposed += size - 1
                self.wanted += gold_sizes[cluster] - 1
                self.pure += majority[found[form]] / size
                self.b3_precision += both / size
                self.b3_recall += both / gold_sizes[cluster]

    def scores(self, threshold: float, types_before: int, types_after: int) -> Scores:
        """With no pair to get wrong, precision is 1; with none to find, recall is."""
        pairwise = (self.right / n if n else 1.0 for n in (self.proposed, self.wanted))
        b3 = (total / self.forms for total in (self.b3_precision, self.b3_recall))
        purity = self.pure / self.forms
        return Scores(
            threshold, purity, *_with_f1(*pairwise), *_with_f1(*b3), types_before, types_after
        )


def _with_f1(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, float(harmonic_mean((precision, recall)))
