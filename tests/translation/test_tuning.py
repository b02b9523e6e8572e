import numpy as np
import pytest
from sacrebleu.metrics import BLEU, CHRF

from nahgui.translation.phrases import objective, optimisers


def noisy(rng, words, share):
    return " ".join(word if rng.random() > share else f"x{rng.integers(9)}" for word in words)


def n_best_lists(seed):
    """The first feature tells the better candidates, and the others are noise."""
    rng = np.random.default_rng(seed)
    features, counts = [], []
    for _ in range(30):
        words, shares = [f"w{n}" for n in rng.integers(0, 9, 14)], rng.random(12) * 0.7
        counts.append(objective.statistics([noisy(rng, words, s) for s in shares], " ".join(words)))
        features.append(np.column_stack([-5 * shares, rng.normal(size=(12, 2))]))
    return optimisers.Lists.of(features, counts)


def test_the_objective_is_sacrebleus():
    rng = np.random.default_rng(0)
    lines = [[f"ā{n}" for n in rng.integers(0, 6, rng.integers(6, 20))] for _ in range(40)]
    outputs, wanted = [noisy(rng, line[1:], 0.3) for line in lines], list(map(" ".join, lines))
    totals = sum(objective.statistics([o], w)[0] for o, w in zip(outputs, wanted, strict=True))
    for ours, theirs in ((objective.bleu, BLEU()), (objective.chrf, CHRF())):
        assert ours(totals, 40) == pytest.approx(theirs.corpus_score(outputs, [wanted]).score, 1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_no_point_on_a_line_beats_the_line_search(seed):
    lists, (start, direction) = n_best_lists(seed), np.random.default_rng(seed).normal(size=(2, 3))
    weights, quality = optimisers.line_search(lists, start, direction, objective.bleu)
    tried = [lists.quality(start + t * direction, objective.bleu) for t in np.linspace(-9, 9, 400)]
    assert lists.quality(weights, objective.bleu) == pytest.approx(quality)
    assert quality >= max(tried) - 1e-2


@pytest.mark.parametrize(
    "optimise",
    [
        lambda lists, start: optimisers.powell(lists, start, objective.bleu)[0],
        lambda lists, start: optimisers.mert(lists, start, objective.bleu, 0),
        lambda lists, start: optimisers.expected(lists, start, start, objective.bleu),
    ],
)
def test_optimisers_find_the_feature_that_matters(optimise):
    lists, start = n_best_lists(0), np.array([0.01, 0.3, -0.3])
    before, ideal = (lists.quality(w, objective.bleu) for w in (start, np.array([1, 0, 0])))
    assert lists.quality(optimise(lists, start), objective.bleu) > before + 0.8 * (ideal - before)


def test_powell_does_not_shrink_a_lone_weight_to_nothing():
    lists = n_best_lists(0)
    weights, _quality = optimisers.powell(lists, np.array([1.0, 0, 0]), objective.bleu)
    assert weights[0] > 0.1


@pytest.mark.parametrize("seed", range(3))
def test_a_round_of_mert_gains_without_leaving_what_the_lists_know(seed):
    lists, start = n_best_lists(seed), np.array([0.01, 0.3, -0.3])
    found = optimisers.mert(lists, start, objective.bleu, seed, reach=0.25)
    assert (np.abs(found - start) <= 0.25 * (np.abs(start) + np.abs(start).mean()) + 1e-9).all()
    assert lists.quality(found, objective.bleu) > lists.quality(start, objective.bleu)
