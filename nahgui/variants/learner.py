"""The default method: spelling rules, learnt rules and a classifier give each pair its odds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from nahgui.i18n import _
from nahgui.progress import Progress, part, silent
from nahgui.text.ragged import numbered
from nahgui.text.spelling import Spelling, parse_rules
from nahgui.variants import candidates, rivals
from nahgui.variants.classifier import Classifier, train
from nahgui.variants.decisions import Decisions
from nahgui.variants.evidence import Evidence, Keys
from nahgui.variants.rewrites import Rewrite, learn_rewrites
from nahgui.variants.vocabulary import Vocabulary

# A look-alike that a cluster does not hold is probably another word. This is how much that
# counts, beside a decision: if the cluster is finished and the rules join the two, if it is
# finished and they do not, and if it is not finished.
_PASSED_OVER, _PERHAPS_UNSEEN, _UNFINISHED = 1.0, 0.6, 0.1
_MOST_LESSONS = 40_000  # Pairs that the classifier is trained on.
# The second look was fitted to taught runs. It counts in full from this many clusters.
_TAUGHT = 10
_POSSIBLE, _WEAKEST, _LIKELY = -6, -4, -1  # Log odds.


@dataclass(frozen=True)
class Judgement:
    pairs: np.ndarray
    probabilities: np.ndarray
    rewrites: list[Rewrite]
    support: np.ndarray


class _Teacher:
    """Turns decisions about forms into labelled pairs."""

    def __init__(self, forms: list[str], keys: Keys, decisions: Decisions) -> None:
        self._forms, self._keys, self._decisions = forms, keys, decisions
        self._compared = decisions.comparisons_by_form()
        decided = np.array([form in decisions.cluster_of for form in forms], bool)
        self.cluster = np.where(decided, numbered(map(decisions.cluster_of.get, forms)), -1)
        self._sizes = np.bincount(self.cluster + 1)[self.cluster + 1] * decided
        self._unsure = np.array([form in decisions.unsure for form in forms], bool)

    def touched(self, pairs: np.ndarray) -> np.ndarray:
        return (self.cluster[pairs] >= 0).any(axis=1) & ~self._unsure[pairs].any(axis=1)

    def label(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pairs that decisions bear on, their cluster or -1, and their weight."""
        pairs = pairs[self.touched(pairs)]
        one, other = self.cluster[pairs].T
        weight = np.where(self._keys.meetings(pairs) >= 0, _PASSED_OVER, _PERHAPS_UNSEEN)
        if not self._decisions.finished:
            weight[:] = _UNFINISHED
        for i in np.flatnonzero((one >= 0) & (other >= 0)):
            a, b = (self._compared[self._forms[form]] for form in pairs[i])
            if one[i] == other[i] or a & b:
                weight[i] = 1
        # The pairs of a large cluster repeat the same few lessons.
        weight /= np.sqrt(np.maximum(self._sizes[pairs].max(axis=1) / 2, 1))
        return pairs, np.where(one == other, one, -1), weight

    def rewrites(self) -> list[Rewrite]:
        decided = np.flatnonzero(self.cluster >= 0)
        together = candidates.sharing(decided, self.cluster[decided])
        pairs = candidates.distinct([together, candidates.one_apart(self._keys.letters)])
        return learn_rewrites(self._keys.strings, *self.label(pairs))

    def classifier(self, evidence: Evidence, pairs: np.ndarray) -> Classifier:
        taught, cluster, weight = self.label(pairs)
        # Of too many pairs, keep a sample that favours the weighty, and let it speak for the rest.
        chance = np.ones(len(weight))
        if len(weight) > _MOST_LESSONS:
            chance = np.minimum(_MOST_LESSONS * weight / weight.sum(), 1)
        kept = np.random.default_rng(0).random(len(weight)) < chance
        return train(evidence, taught[kept], cluster[kept] >= 0, (weight / chance)[kept])


def classify(
    vocabulary: Vocabulary, spelling: Spelling, decisions: Decisions, progress: Progress = silent
) -> tuple[Evidence, list[Rewrite], np.ndarray, np.ndarray]:
    """The evidence, the learnt rules, and the possible pairs with their log odds, each alone."""
    progress(0, _("Applying the spelling rules"))
    keys = Keys(vocabulary.forms, spelling)
    teacher = _Teacher(vocabulary.forms, keys, decisions)
    progress(0.15)
    rewrites = teacher.rewrites() if decisions.cluster_of else []
    progress(0.3, _("Finding similar forms"))
    evidence = Evidence(vocabulary, keys, parse_rules("\n".join(r.rule for r in rewrites)))
    progress(0.5, _("Weighing the evidence"))
    pairs = evidence.pairs
    odds = teacher.classifier(evidence, pairs).log_odds(evidence, pairs, part(progress, 0.5, 0.85))
    # Forms several edits apart are compared once a likely variant of both is known.
    possible = pairs[(odds > _POSSIBLE) | teacher.touched(pairs)]
    pairs = candidates.distinct([possible, candidates.two_steps(pairs[odds > _LIKELY])])
    odds = teacher.classifier(evidence, pairs).log_odds(evidence, pairs, part(progress, 0.85, 1))
    return evidence, rewrites, pairs[odds > _POSSIBLE], odds[odds > _POSSIBLE]


def judge(
    vocabulary: Vocabulary, spelling: Spelling, decisions: Decisions, progress: Progress = silent
) -> Judgement:
    """The probability that each pair of similar forms is one word."""
    evidence, rewrites, pairs, odds = classify(vocabulary, spelling, decisions, progress)
    if decisions.cluster_of and len(pairs):
        trust = min(len(set(decisions.cluster_of.values())) / _TAUGHT, 1)
        odds += trust * (rivals.reconsidered(evidence, pairs, odds) - odds)
    pairs, odds = pairs[odds > _WEAKEST], odds[odds > _WEAKEST]
    return Judgement(pairs, expit(odds), rewrites, evidence.support(pairs))
