"""What a whole translation should look like, by its length and its tags (Gusmão 2008)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

_UNTAGGED, _EDGE = 0, -1

Lines = Sequence[Sequence[str]]


@dataclass(frozen=True)
class SentenceModel:
    """How long a translation tends to be, and which tags it tends to have, in what order."""

    length_ratio: float
    tags: tuple[dict[str, int], dict[str, int]]
    # The two sides' tags need not be one set: this maps source counts to likely target counts.
    mapping: list[list[float]]
    patterns: list[tuple[int, int, int]]

    @classmethod
    def fit(
        cls, sources: Lines, targets: Lines, tags: Sequence[Mapping[str, object]]
    ) -> "SentenceModel":
        source_tags, target_tags = map(_numbered, tags)
        given, wanted = _tag_counts(sources, source_tags), _tag_counts(targets, target_tags)
        mapping = np.linalg.solve(given.T @ given + np.eye(given.shape[1]), given.T @ wanted)
        seen = Counter(p for line in targets for p in _patterns(_tagged(line, target_tags)))
        return cls(
            sum(map(_letters, targets)) / sum(map(_letters, sources)),
            (source_tags, target_tags),
            mapping.tolist(),
            [pattern for pattern, count in seen.items() if count > 1],
        )

    def length_features(self, source: Sequence[str], targets: Lines) -> dict[str, Any]:
        lengths = np.array(list(map(_letters, targets)))
        wanted = _letters(source) * self.length_ratio
        return {"length": lengths, "length difference": np.abs(lengths - wanted) / wanted**0.5}

    def tag_features(self, source: Sequence[str], targets: Lines) -> dict[str, Any]:
        expected = _tag_counts([source], self.tags[0]) @ np.array(self.mapping)
        tagged = [_tagged(line, self.tags[1]) for line in targets]
        return {
            "tag difference": np.linalg.norm(_tag_counts(targets, self.tags[1]) - expected, axis=1),
            "doubled tags": [sum(a == b != _UNTAGGED for a, b in pairwise(t)) for t in tagged],
            "strange tags": [sum(p not in self._usual for p in _patterns(t)) for t in tagged],
        }

    @cached_property
    def _usual(self) -> set[tuple[int, ...]]:
        return set(map(tuple, self.patterns))


def _numbered(tags: Mapping[str, object]) -> dict[str, int]:
    numbers = {tag: number for number, tag in enumerate(dict.fromkeys(tags.values()), 1)}
    return {form: numbers[tag] for form, tag in tags.items()}


def _tagged(line: Sequence[str], tags: Mapping[str, int]) -> list[int]:
    return [tags.get(word, _UNTAGGED) for word in line]


def _tag_counts(lines: Lines, tags: Mapping[str, int]) -> np.ndarray:
    size = max(tags.values(), default=0) + 1
    return np.array([np.bincount(_tagged(line, tags), minlength=size) for line in lines], float)


def _patterns(tags: list[int]) -> list[tuple[int, int, int]]:
    return list(zip([_EDGE, *tags], tags, [*tags[1:], _EDGE], strict=False))


def _letters(line: Sequence[str]) -> int:
    return sum(map(len, line))
