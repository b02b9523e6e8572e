"""Bitexts with known beads, derived from the translation pairs of the elotl corpora.

The pairs are real but shuffled. A script splits their sentences, fuses some on one side, and
removes some sides, so these beads are derived rather than labelled by people.
"""

import random
import re
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from elotl.corpus import load

from nahgui.formats.plain import clean, read_lines

CORPORA = {"Nahuatl": "axolotl", "Otomi": "tsunkua", "Mixtec": "kolo"}
OMITTED, FUSED = 0.07, 0.15

Key = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass
class Bitext:
    source: list[str] = field(default_factory=list)
    target: list[str] = field(default_factory=list)
    gold: list[Key] = field(default_factory=list)

    def add(self, source: list[str], target: list[str]) -> None:
        i, j = len(self.source), len(self.target)
        self.gold.append((tuple(range(i, i + len(source))), tuple(range(j, j + len(target)))))
        self.source += source
        self.target += target

    def f1(self, found: set[Key]) -> float:
        """Strict, and with one-sided beads left out of recall, as is usual."""
        paired = {bead for bead in self.gold if all(bead)}
        precision, recall = (
            len(found & set(self.gold)) / len(found),
            len(found & paired) / len(paired),
        )
        return 2 * precision * recall / (precision + recall or 1)


def derived(corpus: str, lines: int, seed: int = 100) -> Bitext:
    """A text longer than its corpus goes through it again."""
    chance = random.Random(seed)
    # Many rows of this book are misplaced in the corpus itself, so they are no gold.
    rows = sorted({(clean(r[1]), clean(r[0])) for r in load(corpus) if "Tetzcoco" not in r[3]})
    pairs = [[re.split(r"(?<=[.!?]) ", side) for side in row] for row in rows if all(row)]
    # A pair with several sentences on both sides hides beads that nobody has marked.
    pairs = [pair for pair in pairs if min(map(len, pair)) == 1 and max(map(len, pair)) <= 4]
    chance.shuffle(pairs)
    bitext, supply = Bitext(), cycle(pairs)
    while len(bitext.source) < lines:
        pair, side = list(next(supply)), chance.randrange(2)
        if chance.random() < OMITTED:
            pair[side], pair[1 - side] = [], pair[1 - side][:1]
        elif chance.random() < FUSED and len(pair[1 - side]) == 1:
            more = next(supply)
            pair[side] = [", ".join(s.rstrip(".") for s in pair[side] + more[side]) + "."]
            pair[1 - side] = [*pair[1 - side], " ".join(more[1 - side])]
        bitext.add(*pair)
    return bitext


def read_beads(path: Path) -> dict[Key, float]:
    def numbers(cell: str) -> tuple[int, ...]:
        return tuple(int(number) for number in cell.split(",") if number)

    rows = [[*line.split("\t"), "1"] for line in read_lines(path)]
    return {(numbers(row[0]), numbers(row[1])): float(row[2]) for row in rows}


def from_files(beads: Path) -> Bitext:
    """NAME.beads, beside NAME.src and NAME.tgt."""
    source, target = (read_lines(beads.with_suffix(suffix)) for suffix in (".src", ".tgt"))
    return Bitext(source, target, list(read_beads(beads)))
