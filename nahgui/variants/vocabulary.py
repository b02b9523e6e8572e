"""The forms of a corpus, with their counts and the company they keep."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from nahgui.text.folding import fold

_STEM = 5  # Letters of a translation's word that stand for all its inflections.
_LINES_PER_FORM = 60  # More lines than this tell nothing new about a form's translation.
_KEPT = 40  # Features kept for each form.
_BLOCK = 5000


@dataclass(frozen=True)
class Vocabulary:
    forms: list[str]  # Most frequent first.
    counts: np.ndarray
    tokens: np.ndarray  # The corpus as form numbers, with -1 after each line.
    translations: sparse.csr_array | None = None  # A unit row of translating words per form.

    @classmethod
    def of(
        cls,
        lines: Iterable[Sequence[str]],
        translations: Iterable[Sequence[str]] | None = None,
        extra: Iterable[str] = (),
    ) -> "Vocabulary":
        """Count lines of lower-case forms. `extra` are forms known from elsewhere."""
        met, tokens = _numbered(lines, extra)
        counts = np.bincount(tokens[tokens >= 0], minlength=len(met))
        order = np.array(sorted(range(len(met)), key=met.__getitem__), dtype=np.int64)
        order = order[np.argsort(-counts[order], kind="stable")]
        tokens = np.append(np.argsort(order), -1).astype(np.int32)[tokens]
        translated = None if translations is None else _translated(tokens, len(met), translations)
        return cls([met[i] for i in order], counts[order], tokens, translated)

    def neighbours(self, kinds: np.ndarray) -> sparse.csr_array:
        """A unit row per form: the words just before and just after it, by their kinds."""
        width = int(kinds.max(initial=0)) + 2
        beside = np.append(kinds, width - 1).astype(np.int32)[self.tokens]
        word = self.tokens >= 0
        rows = np.tile(self.tokens[word], 2)
        columns = np.concatenate([np.roll(beside, 1)[word], np.roll(beside, -1)[word] + width])
        seen = _counted(rows, columns, (len(self.forms), 2 * width))
        rarity = np.log((len(rows) + 1) / (seen.sum(axis=0) + 1), dtype=np.float32)
        seen.data = np.sqrt(seen.data) * rarity[seen.indices]
        return _strongest(seen)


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


def _lines_of(tokens: np.ndarray, size: int) -> sparse.csr_array:
    ends = tokens < 0
    lines = np.cumsum(ends, dtype=np.int32)[~ends]
    return _counted(tokens[~ends], lines, (size, int(ends.sum()))).sign()


def _translated(
    tokens: np.ndarray, size: int, translations: Iterable[Sequence[str]]
) -> sparse.csr_array:
    """Weigh each word of the translations by how much likelier the form makes it."""
    words, other = _numbered(translations)
    stems = numbers(fold(word)[:_STEM] for word in words)
    holds = _lines_of(np.append(stems, -1)[other], len(words)).T.tocsr()
    lines = _lines_of(tokens, size)
    lines.data *= np.diff(holds.indptr)[lines.indices] > 0
    lines.eliminate_zeros()
    lines = _top(lines, np.diff(holds.indptr)[lines.indices], _LINES_PER_FORM)
    share = (holds.sum(axis=0) + 1) / (holds.shape[0] + 1)
    blocks = []
    for start in range(0, max(size, 1), _BLOCK):
        block = lines[start : start + _BLOCK]
        joint = block @ holds
        given = joint.data / np.repeat(np.diff(block.indptr), np.diff(joint.indptr))
        joint.data *= np.log(np.maximum(given / share[joint.indices], 1))
        blocks.append(_strongest(joint))
    return sparse.vstack(blocks, format="csr")


def _top(matrix: sparse.csr_array, rank: np.ndarray, kept: int) -> sparse.csr_array:
    """Keep the entries of lowest rank in each row."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    crowded = np.flatnonzero(np.diff(matrix.indptr)[rows] > kept)
    order = crowded[np.lexsort((rank[crowded], rows[crowded]))]
    matrix.data[order[crowded - matrix.indptr[rows[crowded]] >= kept]] = 0
    matrix.eliminate_zeros()
    return matrix


def _strongest(matrix: sparse.csr_array) -> sparse.csr_array:
    matrix = _top(matrix, -matrix.data, _KEPT)
    norms = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(norms, np.diff(matrix.indptr))
    matrix.sort_indices()
    return matrix
