"""A vector for each word, close to those of the words that are used like it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
from scipy import sparse

from nahgui.lexicon.corpus import Corpus
from nahgui.progress import Progress
from nahgui.text.ragged import numbered

CUES = 100
_RUNS = 3  # Each run of the exchange algorithm errs in its own way; together they err less.
_SIZES = (12, 24, 96)
_THREADS = 2
_AFFIX_LENGTHS = range(1, 5)
_AFFIX_BACK_OFF = 5
_NEIGHBOURS = 10


def cue_vectors(corpus: Corpus, targets: np.ndarray, scaled: bool) -> np.ndarray:
    """How often each of the most frequent words stands just before and just after the target.

    Punctuation is a token, so no cue is counted across it. Euclidean distance groups raw counts
    by frequency; the square roots of their shares all have length one.
    """
    cues = np.flatnonzero(corpus.word_mask())[:CUES]
    labels = np.zeros(len(corpus.types), int)
    labels[cues] = 1 + np.arange(len(cues))
    counts = sparse.hstack([around(corpus, labels, side)[targets][:, 1:] for side in (-1, 1)])
    return np.sqrt(_shares(counts)) if scaled else counts.toarray()


def context_vectors(
    corpus: Corpus, cased: Corpus, targets: np.ndarray, seed: int, progress: Progress
) -> np.ndarray:
    """The classes of the words around each target, what its affixes suggest, and its case."""
    labelings = _labelings(corpus, seed, progress)
    affixes = [(1.2, _affixes(corpus, suffixes=True)), (0.7, _affixes(corpus, suffixes=False))]
    # Each word type gives the same evidence about its affixes, once it is seen a few times.
    votes = corpus.word_mask() * corpus.counts.clip(max=3) / 3
    blocks = []
    for run in range(_RUNS):
        coarse, middle, fine = (labelings[size, seed + run] for size in _SIZES)
        tagged = coarse[corpus.ids]
        frames = np.roll(tagged, 1) * (_SIZES[0] + 1) + np.roll(tagged, -1)
        blocks.append(0.5 * _tempered(_tally(corpus, frames)[targets]))
        for side in (-1, 1):
            near = around(corpus, middle, side)
            blocks += [
                0.7 * _tempered(near[targets]),
                0.7 * _tempered(around(corpus, fine, side)[targets]),
                0.4 * _tempered(around(corpus, middle, 2 * side)[targets]),
            ]
            shares = _shares(near)
            for weight, groupings in affixes:
                blocks.append(weight * np.cbrt(_like_affixed(shares, votes, groupings, targets)))
    capitals = 3 * _capitalised(corpus, cased)[targets, None]
    return _smoothed(np.hstack([np.hstack(blocks) / np.sqrt(_RUNS), capitals]))


def _labelings(corpus: Corpus, seed: int, progress: Progress) -> dict[tuple[int, int], np.ndarray]:
    """Classes for the whole vocabulary, by their number and their seed."""
    from nahgui.lexicon.exchange import exchange

    runs = list(product(reversed(_SIZES), range(seed, seed + _RUNS)))
    found: dict[tuple[int, int], np.ndarray] = {}
    with ThreadPoolExecutor(_THREADS) as pool:
        labelings = pool.map(lambda run: exchange(corpus, *run), runs)
        for run, labels in zip(runs, labelings, strict=True):
            found[run] = labels
            progress(len(found) / (len(runs) + 2))
    return found


def around(corpus: Corpus, labels: np.ndarray, offset: int) -> sparse.csr_array:
    """For each type, how often a word with each label stands `offset` places after it."""
    return _tally(corpus, np.roll(labels[corpus.ids], -offset), labels.max() + 1)


def _tally(corpus: Corpus, features: np.ndarray, width: int = 0) -> sparse.csr_array:
    shape = len(corpus.types), width or features.max() + 1
    return sparse.csr_array((np.ones(len(features)), (corpus.ids, features)), shape)


def _shares(counts: sparse.sparray) -> np.ndarray:
    dense = counts.toarray()
    return dense / dense.sum(axis=1, keepdims=True).clip(1)


def _tempered(counts: sparse.sparray) -> np.ndarray:
    """The cube root makes whether a context occurs matter more than how often."""
    return np.cbrt(_shares(counts))


def _affixes(corpus: Corpus, suffixes: bool) -> list[np.ndarray]:
    """For each length, the number of each type's affix. A word too short for one stands alone."""
    groupings = []
    for length in _AFFIX_LENGTHS:
        cut = slice(-length, None) if suffixes else slice(length)
        keys = (w[cut] if len(w) > length + 1 else at for at, w in enumerate(corpus.types))
        groupings.append(numbered(keys))
    return groupings


def _like_affixed(
    shares: np.ndarray, votes: np.ndarray, groupings: list[np.ndarray], targets: np.ndarray
) -> np.ndarray:
    """The mean contexts of the other words with the same affix, backing off to shorter ones."""
    mean = votes @ shares / votes.sum()
    own = votes[targets, None]
    for groups in groupings:
        members = sparse.csr_array((votes, (groups, np.arange(len(groups)))))
        total = (members @ shares)[groups[targets]] - own * shares[targets]
        voters = members.sum(axis=1)[groups[targets], None] - own
        mean = (total.clip(0) + _AFFIX_BACK_OFF * mean) / (voters + _AFFIX_BACK_OFF)
    return mean


def _capitalised(corpus: Corpus, cased: Corpus) -> np.ndarray:
    """The share of each word's uses that have a capital, where no punctuation calls for one."""
    inside = np.roll(corpus.word_mask()[corpus.ids], 1)
    capital = np.array([spelling[:1].isupper() for spelling in cased.types])[cased.ids]
    return np.bincount(corpus.ids, inside & capital) / (np.bincount(corpus.ids, inside) + 1)


def _smoothed(vectors: np.ndarray) -> np.ndarray:
    """Move each word halfway to its nearest neighbours, which evens out chance in its counts."""
    nearness = 2 * vectors @ vectors.T - (vectors**2).sum(axis=1)
    # In a short list, ten neighbours would reach into other classes.
    count = min(_NEIGHBOURS, len(vectors) // 100)
    if not count:
        return vectors
    np.fill_diagonal(nearness, -np.inf)
    nearest = np.argpartition(-nearness, count, axis=1)[:, :count]
    return (vectors + sum(vectors[column] for column in nearest.T) / count) / 2
