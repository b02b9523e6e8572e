"""Translation tables, and how much better than chance one side of a bead predicts the other."""

from typing import NamedTuple

import numpy as np

from nahgui.alignment.spans import Spans
from nahgui.kernels import kernel
from nahgui.text.ragged import Ragged

_TRUST = 0.75  # The share of a translation's words that the other side is taken to explain.
_SHARPNESS = 20.0  # A match a quarter of the bead away from its place counts less than half.
_SLOTS = 8  # Recent sentences kept ready; more than the longest run.


class Table(NamedTuple):
    """For each given word, the words that it predicts and by how many times their usual rate."""

    ends: np.ndarray
    words: np.ndarray
    ratios: np.ndarray
    rest: np.ndarray  # The share of a given word that predicts nothing in particular.


def rates(bags: Ragged, size: int) -> np.ndarray:
    counts = np.bincount(bags.ids, minlength=size)
    return ((counts + 0.5) / (len(bags.ids) + 200)).astype(np.float32)


@kernel
def _score(
    given: np.ndarray,
    given_ends: np.ndarray,
    predicted: np.ndarray,
    predicted_ends: np.ndarray,
    ends: np.ndarray,
    words: np.ndarray,
    ratios: np.ndarray,
    rest: np.ndarray,
    i0: np.ndarray,
    i1: np.ndarray,
    j0: np.ndarray,
    j1: np.ndarray,
    order: np.ndarray,
    pull: np.ndarray,
    loaded: np.ndarray,
    plain: np.ndarray,
    out: np.ndarray,
) -> None:
    """out[e] += sum over predicted words of log(1 - trust + trust * mean ratio).

    Edges come ordered by `i1`. `pull[slot, t]` holds what a recent given sentence says of word `t`:
    the sum of its ratios, and that sum weighted by where in the sentence they stand.
    """
    slots, trust, sharp = _SLOTS, _TRUST, _SHARPNESS
    for e in order:
        start, size = given_ends[i0[e]], given_ends[i1[e]] - given_ends[i0[e]]
        first, last = predicted_ends[j0[e]], predicted_ends[j1[e]]
        if size == 0 or first == last:
            continue
        base = 0.0
        for i in range(i0[e], i1[e]):
            slot = i % slots
            if loaded[slot] != i:
                if loaded[slot] >= 0:
                    for token in range(given_ends[loaded[slot]], given_ends[loaded[slot] + 1]):
                        for k in range(ends[given[token]], ends[given[token] + 1]):
                            pull[slot, words[k], 0] = pull[slot, words[k], 1] = 0
                loaded[slot], plain[slot] = i, 0
                for token in range(given_ends[i], given_ends[i + 1]):
                    plain[slot] += rest[given[token]]
                    for k in range(ends[given[token]], ends[given[token] + 1]):
                        pull[slot, words[k], 0] += ratios[k]
                        pull[slot, words[k], 1] += ratios[k] * (token - given_ends[i] + 0.5)
            base += plain[slot]
        base = 1 - trust + trust * base / size
        product, total, step = 1.0, 0.0, 1 / (last - first)
        for token in range(first, last):
            t, here, ratio = predicted[token], (token - first + 0.5) * step, 0.0
            for i in range(i0[e], i1[e]):
                mass = pull[i % slots, t, 0]
                if mass > 0:
                    away = (given_ends[i] - start + pull[i % slots, t, 1] / mass) / size - here
                    ratio += mass / (1 + sharp * away * away)
            # The divisor is the mean nearness from here, by a close fit to its arctangent.
            edge = here * (1 - here)
            product *= base + trust * ratio / size * np.sqrt(1 + sharp * (0.45 - 1.25 * edge))
            if not 1e-100 < product < 1e100:
                product, total = 1.0, total + np.log(product)
        out[e] += total + np.log(product)


def score(
    given: Ragged,
    predicted: Ragged,
    words: int,
    table: Table,
    edges: Spans,
    order: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add their log odds to the edges in `order`. `words` is the predicted vocabulary's size."""
    room = np.zeros((_SLOTS, words, 2), np.float32), np.full(_SLOTS, -1), np.zeros(_SLOTS)
    _score(*given, *predicted, *table, *edges, order, *room, out)


def by_last_sentence(edges: Spans) -> np.ndarray:
    """The two-sided edges, in the order that `score` needs."""
    two_sided = np.flatnonzero(edges.two_sided())
    return two_sided[np.argsort(edges.i1[two_sided], kind="stable")]
