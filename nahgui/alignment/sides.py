"""A bitext as arrays: the lengths and the words of each language's sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from nahgui.alignment.bitext import Knowledge, Passage
from nahgui.alignment.spans import Spans, Weighted
from nahgui.alignment.spelling import TOKEN, Features, Key, rough
from nahgui.text.ragged import Ragged, numbering, running_total


class Side:
    """The `size` sentences to align, then those of the known pairs and of the dictionary."""

    def __init__(self, sentences: list[str], size: int, opens: np.ndarray, key: Key) -> None:
        self.sentences, self.size, self.opens_paragraph, self._key = sentences, size, opens, key
        self._chunks = numbering()
        self.spaced = Ragged.of(map(str.split, sentences), self._chunks)
        # A running total, with a space after each word.
        letters = np.fromiter(map(len, self._chunks), np.int64, len(self._chunks)) + 1
        self.characters = running_total(letters[self.spaced.ids])[self.spaced.ends]

    @cached_property
    def _tokens(self) -> tuple[Ragged, list[str]]:
        words = numbering()
        parts = Ragged.of(map(TOKEN.findall, self._chunks), words)
        return self.spaced.expand(parts), list(words)

    @property
    def token_count(self) -> int:
        return len(self._tokens[0].ids)

    @cached_property
    def neutral(self) -> list[str]:
        """The vocabulary, spelt so that it can be compared with the other language's."""
        return rough(self._tokens[1])

    @cached_property
    def keyed(self) -> list[str]:
        """The vocabulary, with the spellings of a word brought together by its language's rules."""
        return rough(self._tokens[1], self._key) if self._key else self.neutral

    def view(
        self, features: Features, vocabulary: list[str], numbers: dict[str, int] | None = None
    ) -> Ragged:
        """The sentences as features of their words."""
        numbers = numbering() if numbers is None else numbers
        return self._tokens[0].expand(Ragged.of(map(features, vocabulary), numbers))


@dataclass(frozen=True)
class Bitext:
    source: Side
    target: Side
    passages: Spans
    whole: np.ndarray  # Which passages are only to be rated. Each of their sides is one sentence.
    known: Spans
    entries: Spans  # Of the dictionary.
    known_related: bool
    earlier: Weighted

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.source, self.target

    @property
    def characters(self) -> tuple[np.ndarray, np.ndarray]:
        return self.source.characters, self.target.characters


def _joined(sentences: Sequence[str]) -> list[str]:
    return [" ".join(sentences)] if sentences else []


def _openings(size: int, paragraphs: Sequence[int]) -> list[bool]:
    return [0 < k < len(paragraphs) and paragraphs[k] != paragraphs[k - 1] for k in range(size)]


def _earlier(passages: Sequence[Passage], places: Spans) -> Weighted:
    rows = [
        (i + source.start, i + source.stop, j + target.start, j + target.stop, odds)
        for passage, i, j in zip(passages, places.i0, places.j0, strict=False)
        for source, target, odds in passage.earlier
    ]
    table = np.array(rows).reshape(-1, 5).T
    return Weighted(Spans(*table[:4].astype(np.int32)), table[4])


def read(passages: Sequence[Passage], knowledge: Knowledge) -> Bitext:
    known = [pair for pair in knowledge.pairs if pair.source and pair.target]
    entries = [Passage([source], [target]) for source, target in knowledge.dictionary]
    parts = [
        *(Passage(_joined(p.source), _joined(p.target)) if p.whole else p for p in passages),
        *known,
        *entries,
    ]
    sides, corners = [], []
    for runs, paragraphs, key in (
        ([p.source for p in parts], [p.source_paragraphs for p in parts], knowledge.source_key),
        ([p.target for p in parts], [p.target_paragraphs for p in parts], knowledge.target_key),
    ):
        sizes = list(map(len, runs))
        ends = running_total(sizes)
        opens = np.fromiter(chain.from_iterable(map(_openings, sizes, paragraphs)), bool, ends[-1])
        sides.append(Side([*chain.from_iterable(runs)], int(ends[len(passages)]), opens, key))
        corners.append(ends)
    spans, first_entry = Spans.between(*corners), len(parts) - len(entries)
    return Bitext(
        sides[0],
        sides[1],
        spans.take(slice(len(passages))),
        np.array([passage.whole for passage in passages], bool),
        spans.take(slice(len(passages), first_entry)),
        spans.take(slice(first_entry, None)),
        knowledge.related,
        _earlier(passages, spans),
    )
