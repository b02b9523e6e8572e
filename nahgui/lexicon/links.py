"""Which word translates which, inside each aligned pair.

Two word-to-word models, one for each direction, share one table of counts and are trained to
agree (after Liang, Taskar and Klein 2006). The table is visited a source word at a time and
pruned as it is made, so memory grows with the text, not with the products of sentence lengths.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nahgui.kernels import kernel
from nahgui.lexicon.corpus import EDGE, Corpus
from nahgui.progress import Progress, silent
from nahgui.text.ragged import Ragged, pack

_ROUNDS = 5
_REACH = 40  # In a long passage, a word looks this many words to each side of the diagonal.
_PULL = 4.0  # How strongly links keep to the diagonal.
_SHRINK = 3.0  # Added to each word's total, so that a rare word does not claim its whole pair.
_UNLINKED = 0.002  # What it scores to translate nothing.
_PRUNE = 0.02  # A translation is dropped below this share of the word's best.
_SURE = 0.3
_MEET, _NORMALISE, _EXPECT = range(3)


@dataclass(frozen=True)
class Links:
    """Positions in the two running texts. A position has one link at most."""

    source: np.ndarray
    target: np.ndarray


def link_words(
    source: Corpus,
    target: Corpus,
    known: Iterable[tuple[str, str]] = (),
    progress: Progress = silent,
) -> Links:
    """Link the words of two corpora whose sentences translate each other one by one.

    `known` holds pairs of types that are to be trusted from the start.
    """
    sentences = np.cumsum(source.ids == EDGE, dtype=np.int32) - 1
    text = *source.occurrences(), sentences, source.edges, target.edges, target.ids
    shrunk = [corpus.counts + _SHRINK for corpus in (source, target)]
    words, others = source.index(), target.index()
    listed = [(words[a], others[b]) for a, b in known if a in words and b in others]
    favoured = pack(*np.array(listed, np.int64).reshape(-1, 2).T)
    best = np.zeros(len(source.ids), np.int32), np.zeros(len(source.ids), np.float32)
    sums = np.ones(len(source.ids), np.float32), np.ones(len(target.ids), np.float32)
    table = np.zeros(len(source.types) + 1, np.int64), np.zeros(0, np.int32), np.zeros(0)
    for done in range(_ROUNDS + 1):
        progress(done / (_ROUNDS + 1))
        if done:
            for total in sums:
                total.fill(_UNLINKED)
            _visit(text, table, *shrunk, *sums, *best, _NORMALISE)
        table = _visit(text, table, *shrunk, *sums, *best, _EXPECT if done else _MEET)
        table = _reweighted(table, shrunk, favoured, first=not done)
    partners, sureness = best
    sure = np.flatnonzero(sureness > _SURE)
    sure = sure[np.argsort(-sureness[sure], kind="stable")]
    sure = np.sort(sure[np.unique(partners[sure], return_index=True)[1]])
    return Links(sure, partners[sure])


def _reweighted(
    table: tuple, shrunk: list[np.ndarray], favoured: np.ndarray, first: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    starts, others, counts = table
    words = Ragged(others, starts).owners()
    if first:  # Meetings overrate frequent words; squared Dice coefficients do not.
        counts = counts**2 / (shrunk[0][words] + shrunk[1][others])
    trusted = np.isin(pack(words, others), favoured)
    return starts, others, counts + _SHRINK * trusted


@kernel
def _facing(i: int, pair: int, own: np.ndarray, other: np.ndarray) -> tuple[int, int, float, float]:
    """The stretch of target that position `i` looks at, its centre, and the pull to it."""
    start, end = other[pair] + 1, other[pair + 1]
    centre = start + (i - own[pair] - 0.5) / (own[pair + 1] - own[pair] - 1) * (end - start) - 0.5
    decay = _PULL / min(max(end - start, 8), 1.5 * _REACH)
    return int(max(start, centre - _REACH)), int(min(end, centre + _REACH)), centre, decay


@kernel
def _visit(
    text: tuple,
    table: tuple,
    source_totals: np.ndarray,
    target_totals: np.ndarray,
    source_sums: np.ndarray,
    target_sums: np.ndarray,
    partners: np.ndarray,
    sureness: np.ndarray,
    step: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One pass over all the word pairs that meet. Return the new table of counts.

    With d the closeness to the diagonal, f(i, j) = d C(e, t) / C(e) and b(i, j) = d C(e, t) / C(t).
    A link's posterior is the geometric mean of f(i, j) / sum_i f and b(i, j) / sum_j b.
    """
    positions, starts, sentences, source_edges, target_edges, target = text
    rows, others, counts = table
    known, found = np.zeros(len(target_totals)), np.zeros(len(target_totals))
    met = np.zeros(len(target_totals), np.int32)
    new_rows = np.zeros(len(rows), np.int64)
    new_others, new_counts = [np.int32(0) for _ in range(0)], [0.0 for _ in range(0)]
    for word in range(1, len(starts) - 1):
        for at in range(rows[word], rows[word + 1]):
            known[others[at]] = counts[at]
        n_met = 0
        for at in range(starts[word], starts[word + 1]):
            i = positions[at]
            sureness[i] = 0.0
            low, high, centre, decay = _facing(i, sentences[i], source_edges, target_edges)
            for j in range(low, high):
                other = target[j]
                if step != _MEET and known[other] == 0.0:
                    continue
                share = np.exp(-decay * abs(j - centre))
                if step != _MEET:
                    forward = share * known[other] / source_totals[word]
                    backward = share * known[other] / target_totals[other]
                    if step == _NORMALISE:
                        target_sums[j] += forward
                        source_sums[i] += backward
                        continue
                    share = np.sqrt(forward / target_sums[j] * backward / source_sums[i])
                    if share > sureness[i]:
                        partners[i], sureness[i] = j, share
                if found[other] == 0.0:
                    met[n_met] = other
                    n_met += 1
                found[other] += share + 1e-12
        most = 0.0
        for k in range(n_met):
            most = max(most, found[met[k]] ** 2 / (source_totals[word] + target_totals[met[k]]))
        for k in range(n_met):
            other = met[k]
            merit = found[other] ** 2 / (source_totals[word] + target_totals[other])
            if merit >= most * _PRUNE or found[other] > 1.0:
                new_others.append(other)
                new_counts.append(found[other])
            found[other] = 0.0
        for at in range(rows[word], rows[word + 1]):
            known[others[at]] = 0.0
        new_rows[word + 1] = len(new_others)
    return new_rows, np.array(new_others), np.array(new_counts)
