"""Classes for a whole vocabulary, by the exchange algorithm (Kneser and Ney 1993)."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from nahgui.kernels import kernel
from nahgui.lexicon.corpus import EDGE, Corpus, encode

_MOST_SWEEPS = 6
_TABULATED = 1 << 16


def vocabulary_classes(sentences: Iterable[Sequence[str]], classes: int) -> dict[str, int]:
    """A class from 0 to `classes - 1` for every token type, as a class language model needs."""
    corpus = encode(sentences)
    return dict(zip(corpus.types[1:], exchange(corpus, classes)[1:].tolist(), strict=True))


def exchange(corpus: Corpus, classes: int, seed: int = 0) -> np.ndarray:
    """The class of each type that makes a class bigram model fit best.

    The sentence edge stays alone, in the extra class numbered `classes`.
    """
    size, ids = len(corpus.types), corpus.ids
    after = sparse.csr_array((np.ones(len(ids) - 1, np.int64), (ids[:-1], ids[1:])), (size, size))
    before = after.T.tocsr()
    labels = np.random.default_rng(seed).integers(classes, size=size)
    labels[EDGE] = classes
    cells = labels[ids[:-1]] * (classes + 1) + labels[ids[1:]]
    joint = np.bincount(cells, minlength=(classes + 1) ** 2).reshape(classes + 1, -1)
    table = np.arange(_TABULATED) * np.log(np.arange(_TABULATED).clip(1))
    rows = [
        tuple(part.astype(np.int64) for part in (m.indptr, m.indices, m.data))
        for m in (after, before)
    ]
    # Frequent words settle first: rare ones would only follow their early mistakes.
    stages = [min(size, 1000)] * 3 + [size] * _MOST_SWEEPS
    for words in stages:
        moved = _sweep(*rows, corpus.counts, labels, joint, joint.sum(axis=1), table, words)
        if words == size and moved <= 0.002 * len(ids):
            break
    return labels


@kernel
def _xlogx(n: int, table: np.ndarray) -> float:
    return table[n] if n < len(table) else n * np.log(n)


@kernel
def _neighbours(
    rows: tuple, word: int, labels: np.ndarray, totals: np.ndarray, seen: np.ndarray
) -> tuple[int, int]:
    """Total the word's neighbours by class. Return how many classes, and its own repeats."""
    starts, others, counts = rows
    totals.fill(0)
    found = repeats = 0
    for at in range(starts[word], starts[word + 1]):
        if others[at] == word:
            repeats = counts[at]
            continue
        label = labels[others[at]]
        if totals[label] == 0:
            seen[found] = label
            found += 1
        totals[label] += counts[at]
    return found, repeats


@kernel
def _sweep(
    after: tuple,
    before: tuple,
    counts: np.ndarray,
    labels: np.ndarray,
    joint: np.ndarray,
    sizes: np.ndarray,
    table: np.ndarray,
    words: int,
) -> int:
    """Move each word to the class that most raises sum f(N(c, d)) - 2 sum f(N(c)), f = n log n."""
    right, left, rights, lefts = sizes.copy(), sizes.copy(), sizes.copy(), sizes.copy()
    moved = 0
    for word in range(1, words):
        n_right, repeats = _neighbours(after, word, labels, right, rights)
        n_left, repeats = _neighbours(before, word, labels, left, lefts)
        old = best = labels[word]
        for sign in (-1, 1):  # Take the word out, then put it into the best class.
            most = -np.inf
            for c in range(len(sizes) - 1 if sign == 1 else 0):
                gain = 2 * (_xlogx(sizes[c], table) - _xlogx(sizes[c] + counts[word], table))
                own = joint[c, c]
                gain += _xlogx(own + right[c] + left[c] + repeats, table) - _xlogx(own, table)
                for k in range(n_right):
                    d = rights[k]
                    if d != c:
                        gain += _xlogx(joint[c, d] + right[d], table) - _xlogx(joint[c, d], table)
                for k in range(n_left):
                    d = lefts[k]
                    if d != c:
                        gain += _xlogx(joint[d, c] + left[d], table) - _xlogx(joint[d, c], table)
                if gain > most:
                    best, most = c, gain
            for d in range(len(sizes)):
                joint[best, d] += sign * right[d]
                joint[d, best] += sign * left[d]
            joint[best, best] += sign * repeats
            sizes[best] += sign * counts[word]
        labels[word] = best
        moved += counts[word] * (best != old)
    return moved
