"""Translation tables, and how much better than chance one side of a bead predicts the other."""

from typing import NamedTuple

import numpy as np

from nahgui.alignment.spans import Spans
from nahgui.kernels import kernel
from nahgui.text.ragged import Ragged

_PLACES = 64  # Along a bead, at which the mean nearness is tabled.
_SLOTS = 8  # Recent sentences kept ready; more than the longest run.
# Background rates are those of the text to align, smoothed by so many tokens at the rates of all
# that is known, which may be on other subjects.
_BACKGROUND_TOKENS = 2000
_UNSEEN_TOKENS = 200  # Leaves room for the words that a short text happens to lack.


class Background(NamedTuple):
    """How often each word occurs by chance."""

    own: np.ndarray  # In the text to align.
    rate: np.ndarray  # There or in all that is known, whichever is more.

    @classmethod
    def of(cls, bags: Ragged, sentences: int, size: int) -> "Background":
        """The first `sentences` are those to align."""
        overall = (np.bincount(bags.ids, minlength=size) + 0.5) / (len(bags.ids) + _UNSEEN_TOKENS)
        tokens, own = bags.ids[: bags.ends[sentences]], overall
        if len(tokens) < len(bags.ids):
            counts = np.bincount(tokens, minlength=size) + _BACKGROUND_TOKENS * overall
            own = counts / (len(tokens) + _BACKGROUND_TOKENS)
        return cls(own.astype(np.float32), np.maximum(own, overall).astype(np.float32))


class Table(NamedTuple):
    """For each given word, the words that it predicts and by how many times their usual rate."""

    ends: np.ndarray
    words: np.ndarray
    ratios: np.ndarray
    rest: np.ndarray  # The share of a given word that predicts nothing in particular.

    @classmethod
    def of(cls, rows: Ragged, chances: np.ndarray, background: Background) -> "Table":
        """From the probability of each word in each row.

        A text on another subject than the known pairs is not blamed for lacking their words.
        """
        ratios = (chances / background.rate[rows.ids]).astype(np.float32)
        expected = np.cumsum(ratios * background.own[rows.ids], dtype=float)
        rest = 1 - np.diff(np.append(0, expected)[rows.ends])
        return cls(rows.ends, rows.ids.astype(np.int32), ratios, rest.astype(np.float32))


class Texts(NamedTuple):
    given: Ragged
    predicted: Ragged
    vocabulary: int  # The size of the predicted side's.


class Diagonal(NamedTuple):
    """How far the words of a bead are taken to explain each other, and to keep their order."""

    explained: float  # The share of a translation's words that the other side accounts for.
    sharpness: float  # At 20, a match a quarter of the bead from its place counts less than half.


class _Matches(NamedTuple):
    """The predicted tokens that each of a few given sentences says anything of, a row for each."""

    starts: np.ndarray  # Of the matches in each predicted sentence, from the first one in reach.
    tokens: np.ndarray
    ratios: np.ndarray  # Summed over the given sentence,
    places: np.ndarray  # with the mean place in it, weighted by them.


@kernel
def _reach(edges: Spans, sentences: int) -> tuple[np.ndarray, np.ndarray]:
    """For each given sentence, the range of predicted ones that it shares an edge with."""
    i0, i1, j0, j1 = edges
    low, high = np.full(sentences, max(j1)), np.zeros(sentences, j1.dtype)
    for e in range(len(i0)):
        for i in range(i0[e], i1[e]):
            low[i], high[i] = min(low[i], j0[e]), max(high[i], j1[e])
    return np.minimum(low, high), high


@kernel
def _match(
    texts: Texts, table: Table, cell: tuple[int, int, int], said: np.ndarray, found: _Matches
) -> float:
    """List the matches of sentence `i` from `low` to `high`, and give the sum of its `rest`."""
    (given, given_ends), (predicted, predicted_ends), _vocabulary = texts
    (ends, words, ratios, rest), (i, low, high) = table, cell
    starts, tokens, sums, places = found
    slot, count, plain = i % _SLOTS, 0, 0.0
    for token in range(given_ends[i], given_ends[i + 1]):
        plain += rest[given[token]]
        for k in range(ends[given[token]], ends[given[token] + 1]):
            said[words[k], 0] += ratios[k]
            said[words[k], 1] += ratios[k] * (token - given_ends[i] + 0.5)
    for j in range(low, high):
        for token in range(predicted_ends[j], predicted_ends[j + 1]):
            word = predicted[token]
            if said[word, 0] > 0:
                tokens[slot, count], sums[slot, count] = token, said[word, 0]
                places[slot, count] = said[word, 1] / said[word, 0]
                count += 1
        starts[slot, j - low + 1] = count
    for token in range(given_ends[i], given_ends[i + 1]):
        for k in range(ends[given[token]], ends[given[token] + 1]):
            said[words[k], 0] = said[words[k], 1] = 0
    return plain


@kernel
def score(texts: Texts, table: Table, edges: Spans, diagonal: Diagonal) -> np.ndarray:
    """The sum over a bead's predicted words of log(1 - explained + explained * mean ratio).

    Edges come ordered by `i1`. Most words match nothing, so only the matches are visited.
    """
    given_ends, predicted_ends = texts.given.ends, texts.predicted.ends
    (i0, i1, j0, j1), (explained, sharpness) = edges, diagonal
    out = np.zeros(len(i0), np.float32)
    if not len(i0):
        return out
    # Nearness is 1 / (1 + sharpness * distance ** 2), divided by its mean from each place.
    root, along = np.sqrt(sharpness), (np.arange(_PLACES) + 0.5) / _PLACES
    weights = explained * root / (np.arctan(root * along) + np.arctan(root * (1 - along)))
    low, high = _reach(edges, i1[-1])
    room = _SLOTS, max(predicted_ends[high] - predicted_ends[low])
    starts, tokens = np.zeros((_SLOTS, max(high - low) + 1), np.int64), np.empty(room, np.int64)
    ratios, places = np.empty(room), np.empty(room)
    found, said = _Matches(starts, tokens, ratios, places), np.zeros((texts.vocabulary, 2))
    loaded, plain = np.full(_SLOTS, -1), np.zeros(_SLOTS)
    sums, matched = np.zeros(room[1]), np.empty(room[1] + 1, np.int64)
    for e in range(len(i0)):
        start, size = given_ends[i0[e]], given_ends[i1[e]] - given_ends[i0[e]]
        first, length = predicted_ends[j0[e]], predicted_ends[j1[e]] - predicted_ends[j0[e]]
        if size == 0 or length == 0:
            continue
        rest, count, scale, step = 0.0, 0, 1 / size, 1 / length
        for i in range(i0[e], i1[e]):
            slot = i % _SLOTS
            if loaded[slot] != i:
                loaded[slot] = i
                plain[slot] = _match(texts, table, (i, low[i], high[i]), said, found)
            rest += plain[slot]
            for k in range(starts[slot, j0[e] - low[i]], starts[slot, j1[e] - low[i]]):
                at = matched[count] = tokens[slot, k] - first
                away = (given_ends[i] - start + places[slot, k]) * scale - (at + 0.5) * step
                count += sums[at] == 0
                sums[at] += ratios[slot, k] / (1 + sharpness * away * away)
        base = 1 - explained + explained * rest * scale
        product, total, scale = 1.0, length * np.log(base), scale / base
        for at in matched[:count]:
            product *= 1 + sums[at] * scale * weights[int((at + 0.5) * step * _PLACES)]
            sums[at] = 0
            if product > 1e100:
                product, total = 1.0, total + np.log(product)
        out[e] = total + np.log(product)
    return out


def by_last_sentence(edges: Spans) -> np.ndarray:
    """The two-sided edges, in the order that `score` needs."""
    two_sided = np.flatnonzero(edges.two_sided())
    return two_sided[np.argsort(edges.i1[two_sided], kind="stable")]


def scores(texts: Texts, table: Table, edges: Spans, diagonal: Diagonal) -> np.ndarray:
    """`score`, for edges in any order. A one-sided edge gets 0."""
    out, order = np.zeros(len(edges.i0), np.float32), by_last_sentence(edges)
    out[order] = score(texts, table, edges.take(order), diagonal)
    return out
