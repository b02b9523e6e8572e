"""Word alignment by sil-thot, in both directions, joined by grow-diag-final-and."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from thot.common import WordAlignmentMatrix

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.translation.word_alignment.runs import run_all

MAX_TOKENS = 200  # The limit of sil-thot's HMM. A longer pair gets no links.

Lines = Sequence[Sequence[str]]
Links = list[tuple[int, int]]


def align_words(
    source: Lines,
    target: Lines,
    aligner: str = "eflomal",
    seed: int = 0,
    cache: Path | None = None,
    progress: Progress = silent,
) -> list[Links]:
    """For each pair of lines, the linked source and target positions."""
    (matrices,) = align_views([(source, target)], aligner, seed, cache, progress)
    return [[(i, j) for i, j in np.argwhere(matrix).tolist()] for matrix in matrices]


def align_views(
    views: Sequence[tuple[Lines, Lines]],
    aligner: str,
    seed: int,
    cache: Path | None,
    progress: Progress,
    effort: float = 1.0,
) -> list[list[np.ndarray]]:
    """Align several tokenisations of a corpus at once: for each, a truth table for each pair."""
    usable = [
        [all(0 < len(line) <= MAX_TOKENS for line in pair) for pair in zip(*view, strict=True)]
        for view in views
    ]
    requests = []
    for view, kept in zip(views, usable, strict=True):
        source, target = (_numbered(side, kept) for side in view)
        for sides in ((source, target), (target, source)):
            pairs = list(zip(*sides, strict=True))
            requests.append({"pairs": pairs, "aligner": aligner, "seed": seed, "effort": effort})
    results = map(iter, run_all(requests, cache, progress))
    return [
        [
            _joined(next(forward), next(backward)) if keep else np.zeros((len(s), len(t)), bool)
            for s, t, keep in zip(*view, kept, strict=True)
        ]
        for view, kept, forward, backward in zip(views, usable, results, results, strict=True)
    ]


def _numbered(lines: Lines, kept: list[bool]) -> list[str]:
    ids: dict[str, str] = {}
    return [
        " ".join([ids.get(word) or ids.setdefault(word, str(len(ids))) for word in line])
        for line, keep in zip(lines, kept, strict=True)
        if keep
    ]


def _joined(forward: list[int], backward: list[int]) -> np.ndarray:
    # They may come from someone else's cache, and sil-thot checks no bounds.
    for places, length in (forward, len(backward)), (backward, len(forward)):
        if not 0 <= min(places) <= max(places) <= length:
            raise UserError(_("The saved word links are damaged. Delete the folder runs/cache."))
    links = WordAlignmentMatrix(len(backward), len(forward))
    other = WordAlignmentMatrix(len(forward), len(backward))
    links.put_list(forward)
    other.put_list(backward)
    other.transpose()
    links.grow_diag_final_and(other)
    return links.to_numpy().copy()
