"""A rough path through a whole bitext, so that the careful search can keep to a narrow band."""

import numpy as np

from nahgui.alignment import band as bands
from nahgui.alignment.lattice import NEVER, RUNS
from nahgui.alignment.lengths import LengthModel, Lengths
from nahgui.alignment.spans import Anchors, Spans
from nahgui.kernels import kernel
from nahgui.text.ragged import Ragged

_FIRST_RADIUS = 150
# The search widens up to this radius, and further for as long as it stays under so many cells.
_LAST_RADIUS, _CELLS = 1400, 120_000_000
_PRIORS = {(1, 1): 0.78, (2, 1): 0.07, (1, 2): 0.07}


def _signatures(bags: Ragged, size: int) -> np.ndarray:
    """A set of items for each sentence, hashed into 4 words of 63 bits."""
    bits = np.zeros((len(bags.ends) - 1, 4), np.int64)
    np.bitwise_or.at(
        bits, (bags.owners(), bags.ids % 4), 1 << (bags.ids // 4 % 63).astype(np.int64)
    )
    return bits[:size]


@kernel
def _sketch(
    low: np.ndarray,
    high: np.ndarray,
    origins: np.ndarray,
    one_i: np.ndarray,
    two_i: np.ndarray,
    one_j: np.ndarray,
    two_j: np.ndarray,
    bits_i: np.ndarray,
    bits_j: np.ndarray,
    fit: np.ndarray,
    moves: np.ndarray,
    rows: np.ndarray,
    path: np.ndarray,
) -> tuple[int, float]:
    """Viterbi over 1:1, 2:1, 1:2 and omissions, with a byte a cell and no list of edges.

    `one` and `two` are the length classes of the last one and two sentences, `fit` their scores.
    Rows 0 to 2 of `rows` hold the best scores in turn, row 3 those in a run of source omissions.
    A move is 0 to 2 for those shapes, 3 and 4 for one omission, and 5 and 6 for a run of them;
    bits 8 and 16 say that the run in each direction began further back.
    """
    opening, going_on = RUNS
    for i in range(len(low)):
        here, up, up_two, down = rows[i % 3], rows[(i + 2) % 3], rows[(i + 1) % 3], rows[3]
        across = NEVER
        for j in range(low[i], high[i] + 1):
            best, move, flags = (0.0 if i + j == 0 else NEVER), 0, 0
            if i and low[i - 1] < j <= high[i - 1] + 1:
                best = up[j - 1] + fit[0, one_i[i], one_j[j]]
                for word in range(4):
                    shared = bits_i[i - 1, word] & bits_j[j - 1, word]
                    while shared:
                        best, shared = best + 2.0, shared & (shared - 1)
            if i > 1 and low[i - 2] < j <= high[i - 2] + 1:
                score = up_two[j - 1] + fit[1, two_i[i], one_j[j]]
                best, move = (score, 1) if score > best else (best, move)
            if i and low[i - 1] + 1 < j <= high[i - 1] + 2:
                score = up[j - 2] + fit[2, one_i[i], two_j[j]]
                best, move = (score, 2) if score > best else (best, move)
            if i and j <= high[i - 1]:
                flags |= 8 * (down[j] + going_on > up[j] + opening)
                down[j] = max(down[j] + going_on, up[j] + opening)
                best, move = (up[j] - 3.5, 3) if up[j] - 3.5 > best else (best, move)
                best, move = (down[j], 5) if down[j] > best else (best, move)
            if j > low[i]:
                flags |= 16 * (across + going_on > here[j - 1] + opening)
                across = max(across + going_on, here[j - 1] + opening)
                best, move = (here[j - 1] - 3.5, 4) if here[j - 1] - 3.5 > best else (best, move)
                best, move = (across, 6) if across > best else (best, move)
            here[j], moves[origins[i] + j] = best, move | flags
    i, j, steps, run = len(low) - 1, high[-1], 0, 0
    total = rows[i % 3, j]
    while i or j:
        path[0, steps], path[1, steps] = i, j
        stored = moves[origins[i] + j]
        move = run if run else stored & 7
        run = move if (move == 5 and stored & 8) or (move == 6 and stored & 16) else 0
        i, j = i - (1, 2, 1, 1, 0, 1, 0)[move], j - (1, 1, 2, 0, 1, 0, 1)[move]
        steps += 1
    return steps, total


def _search(
    guide: Spans,
    radius: int,
    passages: Spans,
    lengths: Lengths,
    model: LengthModel,
    bits: list[np.ndarray],
) -> tuple[Spans, float]:
    n, m = passages.i1[-1], passages.j1[-1]
    band = bands.around(guide, radius, passages)
    fit = [lengths.table(model, *shape) + np.log(prior) for shape, prior in _PRIORS.items()]
    corners = np.zeros((2, n + m + 1), np.int32)
    room = np.empty(band.cells(), np.uint8), np.full((4, m + 1), NEVER), corners
    classes = *lengths.source[1:3], *lengths.target[1:3]
    steps, score = _sketch(*band, band.origins(), *classes, *bits, np.array(fit, np.float32), *room)
    return Spans.between(*corners[:, steps::-1]), score


def _looks_lost(path: Spans) -> bool:
    """A path that the band keeps from the truth has a long stretch with few simple pairs."""
    return bool(np.convolve(path.one_to_one(), np.ones(60), "valid").min() < 25)


def sketch(
    passages: Spans,
    lengths: Lengths,
    anchors: Anchors | None = None,
    rare: tuple[Ragged, Ragged] | None = None,
) -> tuple[Spans, LengthModel]:
    """The path by lengths and by `rare` words that both sides share, and the lengths' model."""
    n, m = int(passages.i1[-1]), int(passages.j1[-1])
    bits = [np.zeros((size, 4), np.int64) for size in (n, m)]
    if rare:
        bits = [_signatures(rare[0], n), _signatures(rare[1], m)]
    guide = bands.line_through(passages, anchors)
    radius = max(_FIRST_RADIUS, 2_000_000 // (n + 1))
    tried = [
        (*_search(guide, radius, passages, lengths, model, bits), model)
        for model in lengths.first_guesses(n, m)
    ]
    path, score, model = max(tried, key=lambda attempt: attempt[1])
    widest = min(passages.sizes()[1].max(), max(_LAST_RADIUS, _CELLS // (2 * n + 2)))
    while radius < widest and _looks_lost(path):
        radius = min(3 * radius, widest)
        path, wider = _search(path, radius, passages, lengths, model, bits)
        if wider < score + 1 and not _looks_lost(path.take(path.two_sided())):
            break
        score = wider
    return path, model
