"""The word-aligned corpus, from which phrases are extracted when a text calls for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nahgui.translation.language_model.model import END, START, UNKNOWN, ngram_keys

UNLINKED = 2**30


@dataclass(frozen=True)
class Side:
    """One side's tokens, and their links in each alignment: a row an alignment."""

    text: np.ndarray
    first: np.ndarray  # The lowest position that a token is linked to, or UNLINKED.
    last: np.ndarray  # The highest, or -1.
    lexical: np.ndarray  # Running sums of log w(token | its links).


@dataclass(frozen=True)
class AlignedCorpus:
    """Two `Vocabulary.text` arrays, and rows of (alignment, source position, target position)."""

    source_text: np.ndarray
    target_text: np.ndarray
    links: np.ndarray
    smoothing: float = 0  # Added to each word's count, so that a rare word's links weigh less.

    @classmethod
    def of(
        cls, source: np.ndarray, target: np.ndarray, alignments: Sequence[Sequence[np.ndarray]]
    ) -> "AlignedCorpus":
        """Each alignment has the (source, target) links of each pair."""
        starts, ends = (
            np.column_stack([np.flatnonzero(text == mark) for text in (source, target)])
            for mark in (START, END)
        )
        rows = []
        for index, pairs in enumerate(alignments):
            inside = np.concatenate(pairs) + np.repeat(starts + 1, list(map(len, pairs)), axis=0)
            # Linked sentence marks stop phrases, and make a phrase at an edge monotone.
            rows.append(np.insert(np.concatenate([starts, ends, inside]), 0, index, axis=1))
        return cls(source, target, np.concatenate(rows).astype(np.int32))

    @property
    def alignments(self) -> int:
        return int(self.links[-1, 0]) + 1

    @cached_property
    def source(self) -> Side:
        return self._side(self.source_text, self.target_text, self.links[:, 1], self.links[:, 2])

    @cached_property
    def target(self) -> Side:
        return self._side(self.target_text, self.source_text, self.links[:, 2], self.links[:, 1])

    @cached_property
    def sentence_of(self) -> np.ndarray:
        """The number of the pair at each source position."""
        return np.cumsum(self.source_text == START, dtype=np.int32) - 1

    def _side(self, text: np.ndarray, other: np.ndarray, here: np.ndarray, to: np.ndarray) -> Side:
        shape = (self.alignments, len(text))
        cells = self.links[:, 0].astype(np.int64) * len(text) + here
        first, last = np.full(shape, UNLINKED, np.int32), np.full(shape, -1, np.int32)
        np.minimum.at(first.ravel(), cells, to)
        np.maximum.at(last.ravel(), cells, to)
        # UNKNOWN, which no training text holds, stands for the empty word.
        loose, other_loose = np.flatnonzero(last < 0), np.ones((shape[0], len(other)), bool)
        other_loose[self.links[:, 0], to] = False
        cells = np.concatenate([cells, loose])
        given = np.concatenate([other[to], np.full(len(loose), UNKNOWN, np.int32)])
        keys, pair, together = np.unique(
            ngram_keys(given, text[cells % len(text)]), return_inverse=True, return_counts=True
        )
        totals = np.bincount(other, other_loose.sum(axis=0))
        totals += np.bincount(given, minlength=len(totals))
        weights = (together / (totals[keys >> 32] + self.smoothing * self.alignments))[pair]
        mean = (np.bincount(cells, weights) / np.bincount(cells)).reshape(shape)
        return Side(text, first, last, np.pad(np.log(mean).cumsum(axis=1), ((0, 0), (1, 0))))

    def is_sound(self, source_words: int, target_words: int) -> bool:
        """Whether arrays from a file can be walked safely."""
        sides = ((self.source_text, source_words), (self.target_text, target_words))
        return (
            self.links.dtype == np.int32
            and self.links.shape[1:] == (3,)
            and self.links.min() >= 0
            and self.links[:, 0].max() < self.alignments <= 32
            and all(
                text.dtype == np.int32
                and text.ndim == 1
                and (text[0], text[-1]) == (START, END)
                and 0 < text.min() <= text.max() < words
                and self.links[:, column].max() < len(text)
                for column, (text, words) in enumerate(sides, 1)
            )
            and (self.source_text == START).sum() == (self.target_text == START).sum()
        )
