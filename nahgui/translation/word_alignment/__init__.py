"""Word alignment by sil-thot, in both directions, joined by grow-diag-final-and."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from thot.common import WordAlignmentMatrix

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.translation.parallel import cores
from nahgui.translation.storage import cached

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
    runs = []
    for view, kept in zip(views, usable, strict=True):
        source, target = (_numbered(side, kept) for side in view)
        for sides in ((source, target), (target, source)):
            pairs = list(zip(*sides, strict=True))
            runs.append(_Run({"pairs": pairs, "aligner": aligner, "seed": seed, "effort": effort}))
    results = map(iter, _finish(runs, cache, progress))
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


@dataclass
class _Run:
    request: dict
    done: float = 0.0
    stopped: bool = False

    def compute(self) -> bytes:
        if not self.request["pairs"]:
            return b"[]"
        with subprocess.Popen(
            [sys.executable, str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"OMP_NUM_THREADS": "1"},  # Sums in one order, for repeatable links.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            assert child.stdin and child.stdout
            with suppress(OSError), child.stdin:
                child.stdin.write(json.dumps(self.request).encode())
            line = links = b""
            for line in child.stdout:
                if self.stopped:
                    child.kill()
                links = line if line.startswith(b"[[") else links
                with suppress(ValueError):
                    self.done = float(line)
        if child.returncode or not links:
            raise RuntimeError(f"The word aligner ended with {child.returncode}: {line[:300]!r}")
        return links


def _finish(runs: list[_Run], cache: Path | None, progress: Progress) -> list[list[list[int]]]:
    pool = ThreadPoolExecutor(cores())
    try:
        futures = [pool.submit(cached, cache, "links", run.request, run.compute) for run in runs]
        while wait(futures, timeout=0.3).not_done:
            progress(sum(run.done for run in runs) / len(runs))
        return [json.loads(future.result()) for future in futures]
    finally:
        for run in runs:
            run.stopped = True
        pool.shutdown(cancel_futures=True)
