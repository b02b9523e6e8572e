"""A logistic regression that starts from what is usually true, and moves with each decision."""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from nahgui.variants.evidence import BUCKETS, Evidence

# Log odds before any decision. They are set by reasoning, and measures not named start at 0.
PRIOR = {
    "bias": -2.5,
    "same key": 5.0,
    "optional rule": 3.3,
    "learnt rule": 1.5,
    "edits": -0.3,
    "edits left": -1.0,
    "short": -3.5,
    "short, by rule": -3.0,
    "at an edge, by rule": -1.8,
    "doubling, same key": -2.8,
    "rarer is shorter, by rule": 0.7,
    "beyond the rules": -2.0,
    "gap, short, same key": -1.5,
    "rare": -0.7,
    "context": 0.7,
    "context, well attested": 0.5,
    "habit inside": 1.0,
    "habit's contexts": 0.5,
    "initial": -1.0,
    "final": -1.0,
    "doubling": 1.5,
    "swap": 0.5,
    "odd": 0.3,
    "translated alike": 3.0,
    "translated differently": -1.2,
}
MEASURE_PULL, EDIT_PULL = 3.0, 0.3  # How firmly each kind of weight is held to its prior.
_CHUNK = 50_000


@dataclass(frozen=True)
class Classifier:
    measures: dict[str, float] = field(default_factory=PRIOR.copy)
    edits: np.ndarray = field(default_factory=lambda: np.zeros(BUCKETS))

    def log_odds(self, evidence: Evidence, pairs: np.ndarray) -> np.ndarray:
        odds = np.zeros(len(pairs), np.float32)
        for start in range(0, len(pairs), _CHUNK):
            named, edits = evidence.measures(pairs[start : start + _CHUNK])
            odds[start : start + _CHUNK] = edits @ self.edits + sum(
                self.measures.get(name, 0) * values for name, values in named.items()
            )
        return odds


def train(
    evidence: Evidence, pairs: np.ndarray, same: np.ndarray, weight: np.ndarray
) -> Classifier:
    if not len(pairs):
        return Classifier()
    named, edits = evidence.measures(pairs)
    used = np.unique(edits.col)
    table = sparse.hstack(
        [sparse.csr_array(np.column_stack(list(named.values()))), edits.tocsc()[:, used]], "csr"
    )
    prior = np.concatenate([[PRIOR.get(name, 0.0) for name in named], np.zeros(len(used))])
    pull = np.repeat([MEASURE_PULL, EDIT_PULL], [len(named), len(used)])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds, moved = table @ weights, weights - prior
        value = weight @ (np.logaddexp(0, odds) - same * odds) + pull @ moved**2 / 2
        return value, (weight * (expit(odds) - same)) @ table + pull * moved

    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    weights = np.zeros(BUCKETS)
    weights[used] = fitted[len(named) :]
    return Classifier(dict(zip(named, fitted.tolist(), strict=False)), weights)
