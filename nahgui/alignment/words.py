"""Evidence from a translation model learnt from the bitext itself.

It is IBM model 1 with a preference for the diagonal. The runs of letters in one side's words
predict the stems of the other's, which suits a language that builds long words from short roots.
"""

import numpy as np

from nahgui.alignment import tables
from nahgui.alignment.search import both_ways
from nahgui.alignment.sides import Bitext, Side
from nahgui.alignment.spans import Spans, Weighted
from nahgui.alignment.spelling import Features, stem
from nahgui.kernels import kernel
from nahgui.text.ragged import pack, running_total, runs, unpack

_ROUNDS = 3
_SHARPNESS = np.float32(15)
_MEAN_NEARNESS = 0.64
_UNEXPLAINED = 0.3  # The weight of the empty word, against all the others.
_PRIOR, _DISCOUNT = 2.0, 0.05  # In counts: a rare word says little, and a stray count nothing.
_MOST_PAIRS = 60_000  # A bead with more pairs of words costs much and teaches little.
_BUDGET = 5_000_000  # Pairs of words for one table.
_BLOCK = 40


@kernel
def _train(
    first: np.ndarray,
    bead: np.ndarray,
    place: np.ndarray,
    ends: np.ndarray,
    predicted: np.ndarray,
    weights: np.ndarray,
    rate: np.ndarray,
    shares: np.ndarray,
    scratch: np.ndarray,
    met: np.ndarray,
    table: tuple[np.ndarray, ...],
) -> None:
    """Expectation-maximisation, one given word at a time, so that no pair needs to be hashed.

    Word `s` occurs at `first[s]:first[s + 1]`, each time in a bead and at a place from 0 to 1.
    count(s, t) = p(t | s) * sum of nearness * share[token]
    share[token] = weight / sum of nearness * p(t | s)
    """
    one, chance, counts = np.float32(1), scratch[0], scratch[1]
    row_ends, words, chances = table
    for turn in range(_ROUNDS):
        old, new, is_last = shares[turn], shares[turn + 1], turn == _ROUNDS - 1
        for s in range(len(first) - 1):
            start, size, total = row_ends[s], 0, _PRIOR
            for o in range(first[s], first[s + 1]):
                tokens, share = predicted[ends[bead[o]] : ends[bead[o] + 1]], old[ends[bead[o]] :]
                step = one / np.float32(len(tokens))
                away = step / np.float32(2) - place[o]
                for k in range(len(tokens)):
                    t = tokens[k]
                    met[size] = t
                    size += counts[t] == 0
                    counts[t] += share[k] / (one + _SHARPNESS * away * away)
                    away += step
            for k in range(size):
                counts[met[k]] *= chances[start + k] if turn else rate[met[k]]
                total += counts[met[k]]
            for k in range(size):
                t = met[k]
                count = max(counts[t] - _DISCOUNT, 0) if is_last else counts[t] + _PRIOR * rate[t]
                chance[t] = count / total
                words[start + k], chances[start + k], counts[t] = t, chance[t], 0
            row_ends[s + 1] = start + size
            for o in range(first[s], first[s] if is_last else first[s + 1]):
                tokens, share = predicted[ends[bead[o]] : ends[bead[o] + 1]], new[ends[bead[o]] :]
                step = one / np.float32(len(tokens))
                away = step / np.float32(2) - place[o]
                for k in range(len(tokens)):
                    share[k] += chance[tokens[k]] / (one + _SHARPNESS * away * away)
                    away += step
        for b in range(len(weights)):
            for token in range(ends[b], ends[b + 1]):
                new[token] = weights[b] / new[token]


class _Direction:
    """How well the words of `given` predict those of `predicted`."""

    def __init__(self, given: Side, predicted: Side, features: Features) -> None:
        self._given, self._size = given.view(features, given.keyed), given.size
        self._predicted = predicted.view(stem, predicted.keyed)
        self._repeated = np.bincount(self._given.ids, minlength=1) > 1
        self._rate = tables.rates(self._predicted, int(self._predicted.ids.max(initial=0)) + 1)

    def _table(self, beads: Weighted) -> tables.Table:
        given, predicted, rate = self._given, self._predicted, self._rate
        sizes = given.ends[beads.spans.i1] - given.ends[beads.spans.i0]
        others = predicted.ends[beads.spans.j1] - predicted.ends[beads.spans.j0]
        pairs = sizes * others
        usable = (pairs > 0) & (pairs < _MOST_PAIRS)
        # Past the budget, the longest beads go: they cost the most and show the least.
        cheapest = np.argsort(pairs, kind="stable")
        usable[cheapest[np.cumsum(pairs[cheapest]) > _BUDGET]] = False
        (spans, weights), sizes, others = beads.take(usable), sizes[usable], others[usable]
        occurrences = self._occurrences(given.ends[spans.i0], sizes)
        words, word_ends = predicted.joined(spans.j0, spans.j1)
        mass = np.repeat(sizes * _MEAN_NEARNESS, others) * rate[words]
        shares = np.empty((_ROUNDS + 1, len(words)), np.float32)
        shares[0] = np.repeat(weights, others) / (mass * (1 + _UNEXPLAINED))
        shares[1:] = mass * _UNEXPLAINED
        room = int(sizes @ others)  # Only the part that is written to takes memory.
        ends = np.zeros(len(self._repeated) + 1, np.int64)
        table = ends, np.empty(room, np.int32), np.empty(room, np.float32)
        scratch = np.zeros((2, len(rate)), np.float32), np.empty(len(rate) + 1, np.int32)
        evidence = word_ends, words, weights.astype(np.float32), rate
        _train(*occurrences, *evidence, shares, *scratch, table)
        kept = np.flatnonzero(table[2][: ends[-1]])
        kept = kept[table[2][kept] > 2 * rate[table[1][kept]]]
        ends, words, chances = np.searchsorted(kept, ends), table[1][kept], table[2][kept]
        rest = 1 - np.diff(np.append(0, np.cumsum(chances, dtype=float))[ends])
        return tables.Table(ends, words, chances / rate[words], rest.astype(np.float32))

    def _occurrences(self, starts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, ...]:
        """Sorted by word. One that the whole text has only once cannot help another sentence."""
        tokens = runs(starts, sizes)
        bead = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        place = ((tokens - starts[bead] + 0.5) / sizes[bead]).astype(np.float32)
        ids = self._given.ids[tokens]
        useful = np.flatnonzero(self._repeated[ids])
        # Plain integers sort several times faster than `argsort` does.
        order = unpack(np.sort(pack(ids[useful], useful)))[1]
        first = running_total(np.bincount(ids[useful], minlength=len(self._repeated)))
        return first, bead[order], place[order]

    def score(self, beads: Weighted, edges: Spans) -> np.ndarray:
        """A stretch is scored by a model that has not seen it, lest errors confirm themselves."""
        size, ends = self._size, beads.spans.i1
        known = np.count_nonzero(ends > size)
        folds = 1 if known > 4 * size else 5 if len(ends) < 2500 else 3 if len(ends) < 6000 else 2
        block = max(4, min(_BLOCK, size // folds))
        out = np.zeros(len(edges.i0), np.float32)
        order = tables.by_last_sentence(edges)
        fold_of = edges.i1[order] // block % folds
        for fold in range(folds):
            near = ((ends + 2) // block % folds == fold) | ((ends - 2) // block % folds == fold)
            table = self._table(beads.take(~near | (ends > size)))
            chosen = order[fold_of == fold]
            tables.score(self._given, self._predicted, len(self._rate), table, edges, chosen, out)
        return out


class Translation:
    """Both directions, each taught by the given beads and by the dictionary."""

    def __init__(self, bitext: Bitext, features: Features) -> None:
        source, target = bitext.sides
        self._models = _Direction(source, target, features), _Direction(target, source, features)
        self._entries = bitext.entries

    def score(self, beads: Weighted, edges: Spans) -> np.ndarray:
        beads = beads.plus(self._entries, 2)
        return both_ways(lambda side, *rest: self._models[side].score(*rest), beads, edges)
