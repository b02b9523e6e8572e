"""Word classes against reference tags."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, harmonic_mean

from nahgui.errors import UserError
from nahgui.i18n import N_, _


@dataclass(frozen=True)
class Hypercluster:
    """All the classes whose commonest tag is `tag`, taken as one."""

    tag: str
    classes: tuple[int, ...]
    words: int  # Words that have this tag in the reference.
    precision: float
    recall: float

    @property
    def f(self) -> float:
        return float(harmonic_mean((self.precision, self.recall)))


@dataclass(frozen=True)
class ClassScores:
    hyperclusters: tuple[Hypercluster, ...]  # One for each reference tag, commonest first.

    @property
    def words(self) -> int:
        return sum(each.words for each in self.hyperclusters)

    @property
    def accuracy(self) -> float:
        """Many-to-one: the share of words whose tag is the commonest in their class."""
        return sum(each.recall * each.words for each in self.hyperclusters) / self.words

    @property
    def mean_f(self) -> float:
        return fmean(each.f for each in self.hyperclusters)

    @property
    def weighted_f(self) -> float:
        return sum(each.f * each.words for each in self.hyperclusters) / self.words


def score_classes(classes: Mapping[str, int], tags: Mapping[str, str]) -> ClassScores:
    """Score the words that have both a class and a tag."""
    joint = Counter((number, tags[form]) for form, number in classes.items() if form in tags)
    if not joint:
        raise UserError(_("None of the classified words has a reference tag."))
    labels: dict[int, str] = {}
    support, claimed, right = Counter[str](), Counter[str](), Counter[str]()
    for (number, tag), count in joint.most_common():
        label = labels.setdefault(number, tag)
        support[tag] += count
        claimed[label] += count
        right[tag] += count * (tag == label)
    return ClassScores(
        tuple(
            Hypercluster(
                tag,
                tuple(sorted(number for number, label in labels.items() if label == tag)),
                words,
                precision=right[tag] / max(claimed[tag], 1),
                recall=right[tag] / words,
            )
            for tag, words in support.most_common()
        )
    )


def score_sweep(
    forms: Sequence[str], sweep: Mapping[int, Sequence[int]], tags: Mapping[str, str]
) -> dict[int, ClassScores]:
    return {
        size: score_classes(dict(zip(forms, labels, strict=True)), tags)
        for size, labels in sweep.items()
    }


def summary(scores: ClassScores) -> str:
    return _(
        "Many-to-one accuracy {accuracy:.3f}, weighted F {weighted:.3f}, mean F {mean:.3f}, "
        "on {words:,} tagged words",
        accuracy=scores.accuracy,
        weighted=scores.weighted_f,
        mean=scores.mean_f,
        words=scores.words,
    )


def sweep_table(sweep: Mapping[int, ClassScores]) -> tuple[list[str], list[list[str | float]]]:
    """A header, and a row for each K and tag."""
    header = ["k", N_("accuracy"), N_("weighted_f"), N_("mean_f")]
    header += N_("tag"), N_("words"), N_("classes"), N_("precision"), N_("recall"), "f"
    rows: list[list[str | float]] = [
        [
            size,
            *(round(x, 4) for x in (scores.accuracy, scores.weighted_f, scores.mean_f)),
            each.tag,
            each.words,
            " ".join(map(str, each.classes)),
            *(round(x, 4) for x in (each.precision, each.recall, each.f)),
        ]
        for size, scores in sweep.items()
        for each in scores.hyperclusters
    ]
    return header, rows
