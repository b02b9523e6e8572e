"""One language's half of a corpus as word numbers, so that each word is analysed only once."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from nahgui.cleaning.ragged import Ragged, offsets
from nahgui.progress import Progress, silent
from nahgui.text.profiles import Profile
from nahgui.text.spelling import parse_rules, profile_rules
from nahgui.text.tokens import forms

_BATCH = 20_000


@dataclass(frozen=True)
class Side:
    texts: Sequence[str]
    forms: list[str]
    keys: list[str]  # The spelling key of each form.
    words: Ragged  # For each text, its places in `forms`.
    chunks: list[str]  # What stands between spaces.
    spaced: Ragged  # For each text, its places in `chunks`.

    def having(self, pattern: re.Pattern[str]) -> np.ndarray:
        """Which texts match a pattern that spans no space."""
        return self.spaced.sums(np.fromiter(map(bool, map(pattern.search, self.chunks)), bool)) > 0

    @cached_property
    def letters(self) -> Ragged:
        """Each text's keys run together, since writers also differ on where words end."""
        return self.words.through(Ragged.of([key.encode() for key in self.keys], np.uint8))


def numbered(
    items: Sequence[str], cut: Callable[[str], Sequence[str]], progress: Progress = silent
) -> tuple[Ragged, list[str]]:
    """Cut each item into pieces. Gives the pieces as numbers, and the piece for each number."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    values, lengths = array("i"), []
    for start in range(0, len(items), _BATCH):
        progress(start / len(items))
        for pieces in map(cut, items[start : start + _BATCH]):
            values.extend(map(numbers.__getitem__, pieces))
            lengths.append(len(pieces))
    return Ragged(np.frombuffer(values, np.int32), offsets(lengths)), list(numbers)


def read_side(
    texts: Sequence[str],
    profile: Profile,
    standard: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Side:
    """`standard` holds the accepted variants, which then count as one spelling too."""
    chunks, distinct = numbered(texts, str.split, progress)
    chunk_words, found = numbered(distinct, lambda chunk: forms(chunk, profile))
    spelt = [standard.get(form, form) for form in found] if standard else found
    keys = parse_rules(profile_rules(profile)).keys(spelt)
    return Side(texts, found, keys, chunks.through(chunk_words), distinct, chunks)
