"""The forms of a corpus, with their counts and the company they keep."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from nahgui.lexicon.corpus import EDGE, Corpus, encode
from nahgui.lexicon.links import link_words
from nahgui.progress import Progress, silent
from nahgui.text.folding import fold

_STEM = 5  # Letters of a translation's word that stand for all its inflections.
_KEPT = 40  # Features kept for each form.


@dataclass(frozen=True)
class Vocabulary:
    forms: list[str]  # Most frequent first.
    counts: np.ndarray
    tokens: np.ndarray  # The corpus as form numbers, with -1 after each line.
    links: sparse.csr_array | None = None  # How often each word of the translations renders it.

    @classmethod
    def of(
        cls,
        lines: Iterable[Sequence[str]],
        translations: Iterable[Sequence[str]] | None = None,
        extra: Iterable[str] = (),
        progress: Progress = silent,
    ) -> "Vocabulary":
        """Count lines of lower-case forms. `extra` are forms known from elsewhere."""
        met, tokens = _numbered(lines, extra)
        counts = np.bincount(tokens[tokens >= 0], minlength=len(met))
        order = np.array(sorted(range(len(met)), key=met.__getitem__), dtype=np.int64)
        order = order[np.argsort(-counts[order], kind="stable")]
        tokens = np.append(np.argsort(order), -1).astype(np.int32)[tokens]
        forms, counts, links = [met[i] for i in order], counts[order], None
        if translations is not None:
            ids = np.insert(tokens + 1, 0, EDGE)
            own = Corpus(["", *forms], np.insert(counts, 0, (ids == EDGE).sum()), ids)
            links = _link_counts(own, translations, progress)
        return cls(forms, counts, tokens, links)

    def beside(self, kinds: np.ndarray) -> sparse.csr_array:
        """A row per form: counts of the words just before and just after it, by their kinds."""
        width = int(kinds.max(initial=0)) + 2
        beside = np.append(kinds, width - 1).astype(np.int32)[self.tokens]
        word = self.tokens >= 0
        rows = np.tile(self.tokens[word], 2)
        columns = np.concatenate([np.roll(beside, 1)[word], np.roll(beside, -1)[word] + width])
        return _counted(rows, columns, (len(self.forms), 2 * width))

    def neighbours(self, kinds: np.ndarray) -> sparse.csr_array:
        """`beside` as unit rows, in which rare neighbours count for more."""
        seen = self.beside(kinds)
        rarity = np.log((2 * self.counts.sum() + 1) / (seen.sum(axis=0) + 1), dtype=np.float32)
        seen.data = np.sqrt(seen.data) * rarity[seen.indices]
        return unit_rows(seen)


def numbers(labels: Iterable[object]) -> np.ndarray:
    """Number the distinct labels in order of first appearance."""
    known: dict[object, int] = defaultdict(count().__next__)
    return np.fromiter(map(known.__getitem__, labels), dtype=np.int64)


def _numbered(
    lines: Iterable[Sequence[str]], extra: Iterable[str] = ()
) -> tuple[list[str], np.ndarray]:
    known: dict[str, int] = defaultdict(count().__next__)
    tokens = array("i")
    for line in lines:
        tokens.extend(map(known.__getitem__, line))
        tokens.append(-1)
    return [*known, *(set(extra) - known.keys())], np.array(tokens, dtype=np.int32)


def _counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _link_counts(
    own: Corpus, translations: Iterable[Sequence[str]], progress: Progress
) -> sparse.csr_array:
    other = encode(translations)
    other = other.respelt([fold(word)[:_STEM] for word in other.types])
    shape = len(own.types) - 1, len(other.types)
    if not shape[0] or shape[1] == 1:
        return sparse.csr_array(shape, dtype=np.float32)
    links = link_words(own, other, progress=progress)
    return _counted(own.ids[links.source] - 1, other.ids[links.target], shape)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Keep the largest entries of each row, and scale it to length 1."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    crowded = np.flatnonzero(np.diff(matrix.indptr)[rows] > _KEPT)
    order = crowded[np.lexsort((-matrix.data[crowded], rows[crowded]))]
    matrix.data[order[crowded - matrix.indptr[rows[crowded]] >= _KEPT]] = 0
    matrix.eliminate_zeros()
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    matrix.sort_indices()
    return matrix
