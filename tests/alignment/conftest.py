import random
from dataclasses import dataclass

import pytest

from nahgui.alignment.bitext import Passage
from nahgui.project import Bead, Sentence, TextDetails, corpus


@dataclass
class Made:
    source: list
    target: list
    gold: list

    @property
    def passage(self):
        return Passage(self.source, self.target)

    def found(self, beads):
        """The share of the gold beads that are among these."""
        keys = {(tuple(bead.source), tuple(bead.target)) for bead in beads}
        return sum(bead in keys for bead in self.gold) / len(self.gold)


def _make(shapes, seed=0):
    """Two invented languages with no word in common, but for some numbers."""
    words, chance = random.Random(1), random.Random(seed)

    def language(consonants):
        syllables = [c + v for c in consonants for v in "aeiou"]
        return ["".join(words.choices(syllables, k=2 + n % 2)) for n in range(300)]

    languages, made = (language("ptkml"), language("bdgnr")), Made([], [], [])
    weights = [1 / (rank + 3) for rank in range(300)]
    for shape in shapes:
        meaning = chance.choices(range(300), weights, k=chance.randint(3, 14) * max(shape))
        year = [str(chance.randint(1400, 1999))] * (chance.random() < 0.15)
        bead = []
        for count, lines, vocabulary in zip(
            shape, (made.source, made.target), languages, strict=True
        ):
            said = [vocabulary[word] for word in meaning] + year
            bead.append(tuple(range(len(lines), len(lines) + count)))
            for part in range(count):
                own = said[part * len(said) // count : (part + 1) * len(said) // count]
                lines.append(" ".join(own).capitalize() + ".")
        made.gold.append(tuple(bead))
    return made


@pytest.fixture(scope="session")
def make():
    return _make


@pytest.fixture(scope="session")
def mixed():
    shapes = [(1, 1), (2, 1), (1, 2), (1, 0), (0, 1)]
    return _make(random.Random(0).choices(shapes, [84, 6, 6, 2, 2], k=300))


@pytest.fixture
def add():
    """Add a text whose beads are given as "a|b = c", and return their ids."""

    def add_text(project, *beads, rows=False, title="Text"):
        sides = [
            [
                tuple(Sentence(s.strip()) for s in side.split("|") if s.strip())
                for side in bead.split("=")
            ]
            for bead in beads
        ]
        new = [Bead(*bead, number * rows, confidence=0.5) for number, bead in enumerate(sides)]
        text_id = corpus.add_text(project, TextDetails(title), new)
        return [bead.id for bead in corpus.beads(project) if bead.text_id == text_id]

    return add_text


@pytest.fixture
def shown():
    def beads_of(project):
        return [
            " = ".join(
                "|".join(s.text for s in side) for side in (bead.source, bead.target)
            ).strip()
            for bead in corpus.beads(project)
        ]

    return beads_of


@pytest.fixture
def slipped(project, make, add):
    """Sixty pairs, with those from 20 to 29 off by one. Gives the right beads, and ids."""
    made = make([(1, 1)] * 60)
    source, target = made.source, made.target
    right = [f"{a} = {b}" for a, b in zip(source, target, strict=True)]
    wrong = [f"{source[n + 1]} = {target[n]}" for n in range(20, 29)]
    return right, add(
        project, *right[:20], f"{source[20]} =", *wrong, f"= {target[29]}", *right[30:]
    )
