"""Pairs of numbered pieces, and padded batches of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from nahgui.translation.neural.subwords import END, PAD, START

Words = Sequence[str]


@dataclass(frozen=True)
class Example:
    source: list[int]  # Opens with START or FRAGMENT, which unaligned pieces attend to.
    target: list[int]
    guide: np.ndarray | None = None  # Target piece by source piece: are their words linked?


@dataclass(frozen=True)
class Batch:
    source: torch.Tensor
    target: torch.Tensor
    guide: torch.Tensor


def framed(pieces: Iterable[int], opening: int = START) -> list[int]:
    return [opening, *pieces, END]


def _rounded(length: int) -> int:
    """The CPU library compiles a routine for every shape it meets, so keep the shapes few."""
    step = 4 if length <= 32 else 8 if length <= 96 else 16
    return -(-length // step) * step


def padded(rows: Sequence[Sequence[int]], extra: int = 0) -> torch.Tensor:
    table = np.full((len(rows), _rounded(max(map(len, rows)) - extra) + extra), PAD)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(table)


def batch(examples: Sequence[Example], device: torch.device) -> Batch:
    source = padded([example.source for example in examples])
    target = padded([example.target for example in examples], extra=1)
    guide = np.zeros((*target.shape, source.shape[1]), bool)
    for sheet, example in zip(guide, examples, strict=True):
        if example.guide is not None:
            sheet[: len(example.target), : len(example.source)] = example.guide
    return Batch(source.to(device), target.to(device), torch.from_numpy(guide).to(device))


def by_length(examples: Sequence[Example], pieces: int) -> Iterator[list[int]]:
    """Groups of like examples, by their numbers, with about `pieces` on both sides together."""
    sizes = [(_rounded(len(e.source)), _rounded(len(e.target) - 1)) for e in examples]
    order = sorted(range(len(examples)), key=lambda n: (max(sizes[n]), sizes[n]))
    while order:
        count = max(1, pieces // (2 * max(sizes[order[-1]])))
        yield order[-count:]
        del order[-count:]
