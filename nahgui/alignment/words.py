"""Evidence from a translation model learnt from the bitext itself.

It is IBM model 1 with a preference for the diagonal. The runs of letters in one side's words
predict the stems of the other's, which suits a language that builds long words from short roots.
"""

from typing import NamedTuple

import numpy as np

from nahgui.alignment import tables
from nahgui.alignment.features import Features, stem
from nahgui.alignment.search import both_ways
from nahgui.alignment.settings import SETTINGS
from nahgui.alignment.sides import Bitext, Side
from nahgui.alignment.spans import Spans, Weighted
from nahgui.kernels import kernel
from nahgui.text.ragged import Ragged, pack, running_total, runs, unpack

# Values were tuned on the development texts, and sizes chosen for speed.
_ROUNDS = 3
_SHARPNESS = np.float32(15)  # As in `tables.Diagonal`; training starts from looser beads.
_MEAN_NEARNESS = 0.64  # The mean of 1 / (1 + sharpness * distance ** 2) over a bead.
_EMPTY_WORD = 0.3  # Its weight, against all the others.
_PRIOR, _DISCOUNT = 2.0, 0.02  # In counts: a rare word says little, and a stray count nothing.
_LEAST_RATIO = 2  # A word that is no likelier than this against its background is left out.
_ENTRY_WEIGHT = 2  # An entry of the dictionary, in beads.
_MOST_PAIRS = 60_000  # A bead with more pairs of words costs much and teaches little.
BUDGET = 5_000_000  # Pairs of words for one table, which then takes 40 MB at most.
_BLOCK, _MARGIN = 16, 3  # Sentences in a row that one fold holds out, and on either side of them.
_FOLDS = (600, 10), (2500, 5), (6000, 3), (np.inf, 2)  # For fewer beads than each, so many folds.
_TAUGHT_FOLDS = 5  # Where most beads are known pairs, which no fold holds out, more gain nothing.
_FEWEST_TO_TEACH = 150  # Sentences. Fewer add nothing to four times as many known pairs.


class _Occurrences(NamedTuple):
    """Given word `s` occurs at `first[s]:first[s + 1]`, in a bead and at a place from 0 to 1."""

    first: np.ndarray
    bead: np.ndarray
    place: np.ndarray


@kernel
def _train(
    given: _Occurrences, beads: Ragged, weights: np.ndarray, rate: np.ndarray, shares: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Expectation-maximisation, one given word at a time, so that no pair needs to be hashed.

    `beads` are the predicted words, and `shares` has a row for each round. Gives p(t | s) in rows.
    count(s, t) = p(t | s) * sum of nearness * share[token]
    share[token] = weight / sum of nearness * p(t | s)
    """
    (first, bead, place), (predicted, ends) = given, beads
    room, one = sum(ends[bead + 1] - ends[bead]), np.float32(1)
    # Only the part that is written to takes memory.
    words, chances = np.empty(room, np.int32), np.empty(room, np.float32)
    row_ends, met = np.zeros(len(first), np.int64), np.empty(len(rate) + 1, np.int32)
    chance, counts = np.zeros(len(rate), np.float32), np.zeros(len(rate), np.float32)
    for step in range(_ROUNDS):
        old, new, is_last = shares[step], shares[step + 1], step == _ROUNDS - 1
        for s in range(len(first) - 1):
            start, size, total = row_ends[s], 0, _PRIOR
            for o in range(first[s], first[s + 1]):
                tokens, share = predicted[ends[bead[o]] : ends[bead[o] + 1]], old[ends[bead[o]] :]
                width = one / np.float32(len(tokens))
                away = width / np.float32(2) - place[o]
                for k in range(len(tokens)):
                    t = tokens[k]
                    met[size] = t
                    size += counts[t] == 0
                    counts[t] += share[k] / (one + _SHARPNESS * away * away)
                    away += width
            for k in range(size):
                counts[met[k]] *= chances[start + k] if step else rate[met[k]]
                total += counts[met[k]]
            for k in range(size):
                t = met[k]
                count = max(counts[t] - _DISCOUNT, 0) if is_last else counts[t] + _PRIOR * rate[t]
                chance[t] = count / total
                words[start + k], chances[start + k], counts[t] = t, chance[t], 0
            row_ends[s + 1] = start + size
            for o in range(first[s], first[s] if is_last else first[s + 1]):
                tokens, share = predicted[ends[bead[o]] : ends[bead[o] + 1]], new[ends[bead[o]] :]
                width = one / np.float32(len(tokens))
                away = width / np.float32(2) - place[o]
                for k in range(len(tokens)):
                    share[k] += chance[tokens[k]] / (one + _SHARPNESS * away * away)
                    away += width
        for b in range(len(weights)):
            for token in range(ends[b], ends[b + 1]):
                new[token] = weights[b] / new[token]
    return words[: row_ends[-1]], row_ends, chances[: row_ends[-1]]


class Direction:
    """How well the words of `given` predict those of `predicted`."""

    def __init__(self, given: Side, predicted: Side, features: Features) -> None:
        self._size = given.size
        self.features = (
            given.features(features, given.keyed),
            predicted.features(stem, predicted.keyed),
        )
        bags = given.view(features, given.keyed), predicted.view(stem, predicted.keyed)
        self.texts = tables.Texts(*bags, len(self.features[1]) + 1)
        self._repeated = np.bincount(bags[0].ids, minlength=len(self.features[0])) > 1
        # The folds hold out given sentences, not predicted ones. A word that occurs once would
        # favour any bead that takes its sentence from a fold that was learnt, and so a wrong one.
        self._predictable = np.bincount(bags[1].ids, minlength=self.texts.vocabulary) > 1
        self._background = tables.Background.of(bags[1], predicted.size, self.texts.vocabulary)
        self.rate = self._background.rate

    def table(self, rows: Ragged, chances: np.ndarray) -> tables.Table:
        kept = np.flatnonzero(chances)
        kept = kept[chances[kept] > _LEAST_RATIO * self.rate[rows.ids[kept]]]
        rows = Ragged(rows.ids[kept], np.searchsorted(kept, rows.ends))
        return tables.Table.of(rows, chances[kept], self._background)

    def learn(self, beads: Weighted, budget: int = BUDGET) -> tables.Table:
        given, predicted, _vocabulary = self.texts
        sizes = given.ends[beads.spans.i1] - given.ends[beads.spans.i0]
        others = predicted.ends[beads.spans.j1] - predicted.ends[beads.spans.j0]
        pairs = sizes * others
        usable = (pairs > 0) & (pairs < _MOST_PAIRS)
        # Past the budget, the longest beads go: they cost the most and show the least.
        cheapest = np.argsort(pairs, kind="stable")
        usable[cheapest[np.cumsum(pairs[cheapest]) > budget]] = False
        (spans, weights), sizes, others = beads.take(usable), sizes[usable], others[usable]
        occurrences = self._occurrences(given.ends[spans.i0], sizes)
        words = predicted.joined(spans.j0, spans.j1)
        mass = np.repeat(sizes * _MEAN_NEARNESS, others) * self.rate[words.ids]
        shares = np.empty((_ROUNDS + 1, len(words.ids)), np.float32)
        shares[0] = np.repeat(weights, others) / (mass * (1 + _EMPTY_WORD))
        shares[1:] = mass * _EMPTY_WORD
        *rows, chances = _train(occurrences, words, weights.astype(np.float32), self.rate, shares)
        chances *= self._predictable[rows[0]]
        return self.table(Ragged(*rows), chances)

    def _occurrences(self, starts: np.ndarray, sizes: np.ndarray) -> _Occurrences:
        """Sorted by word. One that the whole text has only once cannot help another sentence."""
        tokens = runs(starts, sizes)
        bead = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        place = ((tokens - starts[bead] + 0.5) / sizes[bead]).astype(np.float32)
        ids = self.texts.given.ids[tokens]
        useful = np.flatnonzero(self._repeated[ids])
        # Plain integers sort several times faster than `argsort` does.
        order = unpack(np.sort(pack(ids[useful], useful)))[1]
        first = running_total(np.bincount(ids[useful], minlength=len(self._repeated)))
        return _Occurrences(first, bead[order], place[order])

    def score(self, beads: Weighted, edges: Spans) -> np.ndarray:
        """A stretch is scored by a model that has not seen it, lest errors confirm themselves."""
        size, ends = self._size, beads.spans.i1
        folds = next(folds for most, folds in _FOLDS if len(ends) < most)
        if (known := np.count_nonzero(ends > size)) > size:
            folds = 1 if size < _FEWEST_TO_TEACH and known > 4 * size else min(folds, _TAUGHT_FOLDS)
        block = max(2 * _MARGIN, min(_BLOCK, size // folds))
        out = np.zeros(len(edges.i0), np.float32)
        order = tables.by_last_sentence(edges)
        fold_of = edges.i1[order] // block % folds
        for fold in np.flatnonzero(np.bincount(fold_of)):
            before, after = ((ends + by) // block % folds == fold for by in (_MARGIN, -_MARGIN))
            table = self.learn(beads.take(~(before | after) | (ends > size)))
            chosen = order[fold_of == fold]
            out[chosen] = tables.score(self.texts, table, edges.take(chosen), SETTINGS.learnt_order)
        return out


class Translation:
    """Both directions, each taught by the given beads and by the dictionary."""

    def __init__(self, bitext: Bitext, features: Features) -> None:
        source, target = bitext.sides
        self.directions = Direction(source, target, features), Direction(target, source, features)
        self._entries = bitext.entries

    def score(self, beads: Weighted, edges: Spans) -> np.ndarray:
        beads = beads.plus(self._entries, _ENTRY_WEIGHT)
        return both_ways(lambda side, *rest: self.directions[side].score(*rest), beads, edges)
