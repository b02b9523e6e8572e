"""Tuning: decode the development set, pool the n-best lists, optimise, and go round again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.translation.parallel import in_parallel
from nahgui.translation.phrases import objective, optimisers
from nahgui.translation.recipe import Recipe

NBEST = 100
_ROUNDS = {"mert": 8, "expected": 6}
_FIRST_REACH, _SHRINKING = 0.25, 0.8  # Of a round of MERT, so that the rounds settle.

# From a sentence's number and weights to its best translations and their features.
Decode = Callable[[int, np.ndarray], tuple[list[str], np.ndarray]]


@dataclass(frozen=True)
class Round:
    """The development set's scores, on tokens, with the weights that the round began with."""

    bleu: float
    chrf: float


def metric_of(recipe: Recipe) -> optimisers.Metric:
    return objective.bleu_and_chrf if recipe.extended else objective.bleu


def tune(
    decode: Decode,
    references: Sequence[str],
    start: np.ndarray,
    recipe: Recipe,
    progress: Progress,
) -> tuple[np.ndarray, list[Round]]:
    size, metric, most = len(references), metric_of(recipe), _ROUNDS[recipe.tuner]
    pools: list[np.ndarray] = [np.empty(0)] * size
    weights, previous, rounds = start, start, []

    def grow(sentence: int) -> np.ndarray:
        texts, features = decode(sentence, weights)
        counts = objective.statistics(texts, references[sentence])
        rows = np.hstack([features, counts], dtype=np.float32)
        pool = np.vstack([pools[sentence].reshape(-1, rows.shape[1]), rows], dtype=np.float32)
        pools[sentence] = pool[np.unique(pool.sum(axis=1, dtype=float), return_index=True)[1]]
        return counts[0]

    for done in range(most):
        stage = part(progress, done / most, (done + 1) / most)
        stage(0, _("Tuning, round {round} of {rounds}", round=done + 1, rounds=most))
        known = sum(map(len, pools))
        totals = np.sum(in_parallel(grow, range(size), part(stage, 0, 0.8)), axis=0, dtype=float)
        rounds.append(Round(*(float(m(totals, size)) for m in (objective.bleu, objective.chrf))))
        if sum(map(len, pools)) == known:
            return weights, rounds
        previous = weights
        features, counts = zip(*(np.hsplit(pool, [len(start)]) for pool in pools), strict=True)
        lists, waiting = optimisers.Lists.of(features, counts), part(stage, 0.8, 1)
        if recipe.tuner == "mert":
            reach = _FIRST_REACH * _SHRINKING**done
            weights = optimisers.mert(lists, weights, metric, recipe.seed + done, waiting, reach)
        else:
            weights = optimisers.expected(lists, weights, start, metric, waiting)
    # Rounds overshoot in turn, above all in length, and the last step has not been tried.
    return (previous + weights) / 2, rounds
