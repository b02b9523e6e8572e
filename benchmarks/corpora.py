"""Projects of any size for the benchmarks, made from the Axolotl corpus."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from elotl.corpus import load

from nahgui.project import Project, TextDetails, corpus

PAIRS_PER_TEXT = 20_000


def rows(seed: int = 0) -> Iterator[tuple[str, str]]:
    """The real pairs, then new ones without end: the halves of two pairs, and some new words."""
    real = [(source.split(), target.split()) for target, source, *_rest in load("axolotl")]
    chance = random.Random(seed)
    chance.shuffle(real)
    yield from ((" ".join(source), " ".join(target)) for source, target in real)
    while True:
        first, second = chance.sample(real, 2)
        source, target = (
            a[: len(a) // 2] + b[len(b) // 2 :] for a, b in zip(first, second, strict=True)
        )
        if chance.random() < 0.4:  # A real vocabulary keeps growing.
            source[-1] = chance.choice(first[0])[:4] + source[-1]
        yield " ".join(source), " ".join(target)


def build(folder: Path, pairs: int) -> Path:
    supply = rows()
    with Project.create(folder, ("nci", "es")) as project:
        for number, start in enumerate(range(0, pairs, PAIRS_PER_TEXT), 1):
            part = islice(supply, min(PAIRS_PER_TEXT, pairs - start))
            details = TextDetails(f"Part {number}", f"Dialect {number % 3}")
            corpus.add_text(project, details, corpus.passages(project, part))
    return folder
