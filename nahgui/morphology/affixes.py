"""Finding prefixes, stems and suffixes with no annotations.

Each role draws its morphs from a discounted cache of the morphs of the *other* words, or spells a
new one letter by letter. Leaving the word itself out is what keeps it from being memorised whole.
"""

from dataclasses import dataclass
from math import factorial

import numpy as np

from nahgui.kernels import kernel
from nahgui.morphology.hashing import find
from nahgui.morphology.lattice import LONGEST, Lattice
from nahgui.progress import Progress, silent

# By role: an affix must recur to be believed, and most stems are new.
DISCOUNT = np.array([1.5, 0.4, 1.5])
NOVELTY = np.array([10.0, 10_000.0, 10.0])
RATE = np.array([0.4, 1.0, 0.4])
ROUNDS = 12

# Affixes have a geometric length, and stems a Poisson length of five letters on average.
_SIZES = np.array(
    [
        (0.5**size, np.exp(-4) * 4 ** (size - 1) / factorial(max(size - 1, 0)), 0.5**size)
        for size in range(LONGEST + 1)
    ]
)


@dataclass(frozen=True)
class Alphabet:
    letters: np.ndarray  # Code points.
    counts: np.ndarray
    vowels: np.ndarray  # Code points.

    @classmethod
    def of(cls, lattice: Lattice) -> "Alphabet":
        letters, rows, counts = np.unique(lattice.letters, return_inverse=True, return_counts=True)
        neighbours = np.zeros((len(letters), len(letters)), dtype=np.int32)
        np.add.at(neighbours, (rows[:-1], rows[1:]), 1)
        return cls(letters[1:], counts[1:], letters[1:][_vowels(neighbours[1:, 1:])])

    def spelling_chances(self, lattice: Lattice) -> np.ndarray:
        """The chance of spelling each span as a new morph of each role."""
        logs = np.log(np.append(self.counts, 0.5) / self.counts.sum())
        sums = np.append(0, np.cumsum(logs[find(self.letters, lattice.letters)]))
        return np.exp(sums[lattice.end] - sums[lattice.start])[:, None] * _SIZES[lattice.size]


def _vowels(neighbours: np.ndarray) -> list[int]:
    """Sukhotin's algorithm: vowels stand beside consonants more than beside each other."""
    contacts = neighbours + neighbours.T
    np.fill_diagonal(contacts, 0)
    left, vowels = contacts.sum(axis=1), []
    while left.max() > 0:
        vowels.append(vowel := int(left.argmax()))
        left -= 2 * contacts[vowel]
        left[vowel] = 0
    return vowels


@kernel
def morph_odds(counts: np.ndarray, totals: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    """Score spans by how often other words use them in each role."""
    odds = np.empty_like(spelling)
    for span in range(len(odds)):
        for role in range(len(RATE)):
            uses = max(counts[span, role] - DISCOUNT[role], 0.0)
            uses += NOVELTY[role] * spelling[span, role]
            odds[span, role] = RATE[role] * uses / (totals[role] + NOVELTY[role])
    return odds


def discover(lattice: Lattice, spelling: np.ndarray, progress: Progress = silent) -> np.ndarray:
    """The chance of each span in each role, by damped expectation maximisation."""
    chances = lattice.posterior(spelling * RATE)[0]
    for done in range(ROUNDS):
        progress(done / ROUNDS)
        odds = morph_odds(lattice.tally(chances)[1], np.einsum("sr->r", chances), spelling)
        chances += lattice.posterior(odds)[0]
        chances /= 2
    return chances


def assign_roles(lattice: Lattice, morphs: np.ndarray, spelling: np.ndarray) -> np.ndarray:
    """Annotations do not say which morph is the stem: find the roles that agree across words."""
    spelling = spelling * morphs[:, None]
    chances = lattice.posterior(spelling * RATE)[0]
    for _round in range(4):
        counts = (lattice.tally(chances)[1] + DISCOUNT) * morphs[:, None]
        chances = lattice.posterior(morph_odds(counts, chances.sum(axis=0), spelling))[0]
    return chances
