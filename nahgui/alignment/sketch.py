"""A rough path through a whole bitext, so that the careful search can keep to a narrow band."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nahgui.alignment import band as bands
from nahgui.alignment.labels import Labels
from nahgui.alignment.lattice import NEVER, Band, Transitions
from nahgui.alignment.lengths import Guess, Lengths
from nahgui.alignment.settings import SETTINGS
from nahgui.alignment.spans import Anchors, Spans
from nahgui.kernels import kernel
from nahgui.text.ragged import Ragged

_FIRST_RADIUS, _FIRST_CELLS = 150, 2_000_000  # A short text is searched whole.
# The search widens up to this radius, and further for as long as it stays under so many cells,
# which take a byte each.
_LAST_RADIUS, _CELLS = 1400, 120_000_000
_SHAPES = np.array([(1, 1), (2, 1), (1, 2), (1, 0), (0, 1)])
_CLOSE_PRIORS = np.array([0.78, 0.07, 0.07, 0.03, 0.03])
# A loose passage has many paths that are about as good, and only the best is counted here. So its
# steps cost less than their priors, and a pair costs less than leaving out both its sentences.
_LOOSE_PRIORS = np.exp([-0.5, -1.0, -1.0, -0.8, -0.8])
_SHARED_WORD = 2.0  # In nats, for each rare word on both sides.
_LOST_WINDOW, _LOST_PAIRS = 60, 25  # Fewer simple pairs among so many beads are a sign of trouble.
_WORDS, _BITS = 4, 63  # The size of a sentence's signature.


class Hints(NamedTuple):
    """What the sketch may use besides lengths."""

    anchors: Anchors | None = None
    rare: tuple[Ragged, Ragged] | None = None  # Words that both sides share.
    labels: Labels | None = None
    loose: bool = False  # Whether a passage may be a loose translation.


class Sketch(NamedTuple):
    path: Spans
    loose: np.ndarray
    guess: Guess
    score: float


class _Sentences(NamedTuple):
    one: np.ndarray  # The length class of the sentence before each cell,
    two: np.ndarray  # and of the two before it.
    signatures: np.ndarray
    labels: np.ndarray


class _Scores(NamedTuple):
    pairs: np.ndarray  # By style, shape and the two length classes.
    alone: np.ndarray  # By style and side.
    labels: np.ndarray
    moves: Transitions


def _signatures(bags: Ragged | None, size: int) -> np.ndarray:
    """The set of each sentence's items, hashed into bits. Row `i` is for the sentence before it."""
    bits = np.zeros((size + 1, _WORDS), np.int64)
    if bags:
        ids = bags.ids[: bags.ends[size]].astype(np.int64)
        rows = bags.owners()[: len(ids)] + 1
        np.bitwise_or.at(bits, (rows, ids % _WORDS), 1 << ids // _WORDS % _BITS)
    return bits


@kernel
def _viterbi(band: Band, source: _Sentences, target: _Sentences, scores: _Scores) -> tuple:
    """The best paths of 1:1, 2:1, 1:2 and omissions, with a byte a cell and no list of edges.

    A move is 0 to 2 for those shapes, 3 and 4 for one omission, 5 and 6 for a gap, and 7 for a
    change of style. The byte has the close style's move, the loose style's times 8, and bits 64
    and 128 to say that the gap in each direction began further back.
    """
    low, high = band
    one_i, two_i, bits_i, label_i = source
    one_j, two_j, bits_j, label_j = target
    pairs, alone, label_odds, (gap_open, gap_extend, switch, loose_start) = scores
    moves, cell = np.empty(sum(high - low + 1), np.uint8), 0
    rows, down = np.full((3, high[-1] + 1, 2), NEVER), np.full(high[-1] + 1, NEVER)
    for i in range(len(low)):
        here, up, up_two, across = rows[i % 3], rows[(i + 2) % 3], rows[(i + 1) % 3], NEVER
        for j in range(low[i], high[i] + 1):
            from_above, from_left = i > 0 and j <= high[i - 1], j > low[i]
            is_11 = i > 0 and low[i - 1] < j <= high[i - 1] + 1
            is_21 = i > 1 and low[i - 2] < j <= high[i - 2] + 1
            is_12 = i > 0 and low[i - 1] + 1 < j <= high[i - 1] + 2
            gain, stored = label_odds[i - 1] * (label_i[i - 1] == label_j[j - 1]), 0
            for word in range(_WORDS):
                shared = bits_i[i, word] & bits_j[j, word]
                while shared:
                    gain, shared = gain + _SHARED_WORD, shared & (shared - 1)
            for style in range(2):
                best, move = (style * loose_start if i + j == 0 else NEVER), 0
                if is_11:
                    best = up[j - 1, style] + pairs[style, 0, one_i[i], one_j[j]] + gain
                if is_21:
                    score = up_two[j - 1, style] + pairs[style, 1, two_i[i], one_j[j]]
                    best, move = (score, 1) if score > best else (best, move)
                if is_12:
                    score = up[j - 2, style] + pairs[style, 2, one_i[i], two_j[j]]
                    best, move = (score, 2) if score > best else (best, move)
                if from_above and up[j, style] + alone[style, 0] > best:
                    best, move = up[j, style] + alone[style, 0], 3
                if from_left and here[j - 1, style] + alone[style, 1] > best:
                    best, move = here[j - 1, style] + alone[style, 1], 4
                here[j, style], stored = best, stored | move << 3 * style
            best, move = here[j, 0], stored & 7
            if from_above:
                stored |= 64 * (down[j] + gap_extend > up[j, 0] + gap_open)
                down[j] = max(down[j] + gap_extend, up[j, 0] + gap_open)
                best, move = (down[j], 5) if down[j] > best else (best, move)
            if from_left:
                stored |= 128 * (across + gap_extend > here[j - 1, 0] + gap_open)
                across = max(across + gap_extend, here[j - 1, 0] + gap_open)
                best, move = (across, 6) if across > best else (best, move)
            if here[j, 1] + switch > best:
                best, move = here[j, 1] + switch, 7
            elif best + switch > here[j, 1]:
                here[j, 1], stored = best + switch, stored | 7 << 3
            here[j, 0], moves[cell], cell = best, stored & ~7 | move, cell + 1
    return moves, rows[(len(low) - 1) % 3, high[-1]]


@kernel
def _trace(moves: np.ndarray, origins: np.ndarray, i: int, j: int, style: int) -> np.ndarray:
    """The row, column and style of each cell on the best path to `(i, j)`, from its end."""
    path, steps, gap = np.zeros((3, i + j + 1), np.int32), 0, 0
    while i or j:
        stored = moves[origins[i] + j]
        move = gap if gap else stored >> 3 * style & 7
        if move == 7:
            style = 1 - style
            continue
        path[0, steps], path[1, steps], path[2, steps] = i, j, style
        gap = move if (move == 5 and stored & 64) or (move == 6 and stored & 128) else 0
        i, j = i - (1, 2, 1, 1, 0, 1, 0)[move], j - (1, 1, 2, 0, 1, 0, 1)[move]
        steps += 1
    return path[:, : steps + 1]


class _Sketcher:
    def __init__(self, passages: Spans, lengths: Lengths, hints: Hints) -> None:
        self._passages, self._lengths = passages, lengths
        self._end = n, m = int(passages.i1[-1]), int(passages.j1[-1])
        self._labels, rare = hints.labels or Labels.none(n, m), hints.rare or (None, None)
        self._source, self._target = (
            _Sentences(classes[1], classes[2], _signatures(rare[side], size), self._labels[side])
            for side, (classes, size) in enumerate(((lengths.source, n), (lengths.target, m)))
        )
        moves = SETTINGS.transitions
        self._moves = moves if hints.loose else Transitions(moves.gap_open, moves.gap_extend)

    def near(self, guide: Spans, radius: int, guess: Guess) -> Sketch:
        band = bands.around(guide, radius, self._passages)
        models = guess.lengths, replace(guess.lengths, spread=SETTINGS.loose.spreads.usual)
        priors = np.log([guess.tilted(_SHAPES, each) for each in (_CLOSE_PRIORS, _LOOSE_PRIORS)])
        pairs = np.array([[self._lengths.table(m, *s) for s in _SHAPES[:3]] for m in models])
        pairs += priors[:, :3, None, None]
        scores = _Scores(pairs, priors[:, 3:].copy(), self._labels.odds, self._moves)
        moves, totals = _viterbi(band, self._source, self._target, scores)
        i, j, loose = _trace(moves, band.origins(), *self._end, totals.argmax())[:, ::-1]
        return Sketch(Spans.between(i, j), loose[1:] > 0, guess, totals.max())


def _looks_lost(path: Spans) -> bool:
    """A path that the band keeps from the truth has a long stretch with few simple pairs."""
    return np.convolve(path.one_to_one(), np.ones(_LOST_WINDOW), "valid").min() < _LOST_PAIRS


def sketch(passages: Spans, lengths: Lengths, hints: Hints) -> Sketch:
    n, m = int(passages.i1[-1]), int(passages.j1[-1])
    sketcher, guide = (
        _Sketcher(passages, lengths, hints),
        bands.line_through(passages, hints.anchors),
    )
    radius = max(_FIRST_RADIUS, _FIRST_CELLS // (n + 1))
    tried = (sketcher.near(guide, radius, guess) for guess in lengths.first_guesses(n, m))
    best = max(tried, key=lambda attempt: attempt.score)
    widest = min(passages.sizes()[1].max(), max(_LAST_RADIUS, _CELLS // (2 * n + 2)))
    while radius < widest and _looks_lost(best.path):
        radius = min(3 * radius, widest)
        before, best = best, sketcher.near(best.path, radius, best.guess)
        if best.score < before.score + 1 and not _looks_lost(best.path.take(best.path.two_sided())):
            break
    return best
