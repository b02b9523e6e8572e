"""The default method: spelling rules, learnt rules and a classifier give each pair its odds."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.text.spelling import Spelling, parse_rules
from nahgui.variants import candidates
from nahgui.variants.classifier import train
from nahgui.variants.decisions import Decisions
from nahgui.variants.evidence import Evidence, Keys
from nahgui.variants.rewrites import Rewrite, learn_rewrites
from nahgui.variants.vocabulary import Vocabulary, numbers

# A look-alike that a cluster does not hold is probably another word. That counts nearly as a
# decision if the cluster is finished, and little if the linguist may never have seen the form.
UNSEEN_WEIGHT = {True: 0.5, False: 0.1}
_WEAKEST = 0.02


@dataclass(frozen=True)
class Judgement:
    pairs: np.ndarray
    probabilities: np.ndarray
    rewrites: list[Rewrite]
    support: np.ndarray


class _Teacher:
    """Turns decisions about forms into labelled pairs."""

    def __init__(self, forms: list[str], decisions: Decisions) -> None:
        self._forms, self._decisions = forms, decisions
        self._compared = decisions.comparisons_by_form()
        decided = np.array([form in decisions.cluster_of for form in forms], bool)
        self.cluster = np.where(decided, numbers(map(decisions.cluster_of.get, forms)), -1)
        self._unsure = np.array([form in decisions.unsure for form in forms], bool)

    def touched(self, pairs: np.ndarray) -> np.ndarray:
        return (self.cluster[pairs] >= 0).any(axis=1) & ~self._unsure[pairs].any(axis=1)

    def label(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pairs that decisions bear on, their cluster or -1, and their weight."""
        pairs = pairs[self.touched(pairs)]
        one, other = self.cluster[pairs].T
        weight = np.full(len(pairs), UNSEEN_WEIGHT[self._decisions.finished])
        for i in np.flatnonzero((one >= 0) & (other >= 0)):
            a, b = (self._compared[self._forms[form]] for form in pairs[i])
            if one[i] == other[i] or a & b:
                weight[i] = 1
        return pairs, np.where(one == other, one, -1), weight


def judge(
    vocabulary: Vocabulary, spelling: Spelling, decisions: Decisions, progress: Progress = silent
) -> Judgement:
    """The probability that each pair of similar forms is one word."""
    progress(0, _("Applying the spelling rules"))
    keys = Keys(vocabulary.forms, spelling)
    teacher = _Teacher(vocabulary.forms, decisions)
    rewrites = _rewrites(keys, teacher) if decisions.cluster_of else []
    progress(0.2, _("Finding similar forms"))
    evidence = Evidence(vocabulary, keys, parse_rules("\n".join(r.rule for r in rewrites)))
    progress(0.5, _("Weighing the evidence"))
    pairs = evidence.pairs
    odds = _odds(evidence, teacher, pairs)
    progress(0.75)
    # Forms several edits apart are compared once a likely variant of both is known.
    pairs = candidates.distinct(
        [pairs[(odds > -6) | teacher.touched(pairs)], candidates.two_steps(pairs[odds > -1])]
    )
    probabilities = expit(_odds(evidence, teacher, pairs))
    kept = probabilities > _WEAKEST
    return Judgement(pairs[kept], probabilities[kept], rewrites, evidence.support(pairs[kept]))


def _rewrites(keys: Keys, teacher: _Teacher) -> list[Rewrite]:
    decided = np.flatnonzero(teacher.cluster >= 0)
    together = candidates.sharing(decided, teacher.cluster[decided])
    return learn_rewrites(
        keys.strings,
        *teacher.label(candidates.distinct([together, candidates.one_apart(keys.letters)])),
    )


def _odds(evidence: Evidence, teacher: _Teacher, pairs: np.ndarray) -> np.ndarray:
    taught, cluster, weight = teacher.label(pairs)
    odds = train(evidence, taught, cluster >= 0, weight).log_odds(evidence, pairs)
    return odds
