"""Sentences of tokens as one array of numbers."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nahgui.text.ragged import Ragged, numbering, running_total
from nahgui.text.tokens import has_letter

EDGE = 0  # The id of the gap before, between and after sentences. Its spelling is empty.


@dataclass(frozen=True)
class Corpus:
    types: list[str]  # By id: the edge, then from the most frequent to the least.
    counts: np.ndarray
    ids: np.ndarray  # The running text. It starts with an edge, and one follows each sentence.

    @property
    def edges(self) -> np.ndarray:
        """Sentence `n` lies between the positions `edges[n]` and `edges[n + 1]`."""
        return np.flatnonzero(self.ids == EDGE)

    def index(self) -> dict[str, int]:
        return {spelling: number for number, spelling in enumerate(self.types)}

    def word_mask(self) -> np.ndarray:
        """Numbers and punctuation are context, not words."""
        return np.fromiter(map(has_letter, self.types), bool)

    def occurrences(self) -> Ragged:
        """A row for each type: its positions in the running text."""
        positions = np.argsort(self.ids, kind="stable").astype(np.int32)
        return Ragged(positions, running_total(self.counts))

    def respelt(self, spellings: Sequence[str]) -> "Corpus":
        """The same text with a new spelling for each type; equal spellings become one type."""
        index = numbering("")
        new_ids = np.fromiter(map(index.__getitem__, spellings), np.int32)
        return _ranked(list(index), new_ids[self.ids])


def encode(sentences: Iterable[Sequence[str]]) -> Corpus:
    index, ids = numbering(""), array("i", [EDGE])
    for sentence in sentences:
        ids.extend(map(index.__getitem__, filter(None, sentence)))
        ids.append(EDGE)
    return _ranked(list(index), np.asarray(ids, np.int32))


def _ranked(types: list[str], ids: np.ndarray) -> Corpus:
    counts = np.bincount(ids, minlength=len(types))
    order = np.r_[EDGE, 1 + np.argsort(-counts[1:], kind="stable")]
    rank = np.empty(len(types), np.int32)
    rank[order] = np.arange(len(types))
    return Corpus([types[old] for old in order], counts[order], rank[ids])
