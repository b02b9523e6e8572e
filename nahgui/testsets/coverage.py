"""How much of the test set's vocabulary the training data has seen."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain


@dataclass(frozen=True)
class Size:
    pairs: int
    tokens: int
    types: int
    token_coverage: float  # The share of its tokens that occur in training.
    type_coverage: float


def chunks(texts: Iterable[str]) -> Counter[str]:
    """What stands between spaces. Each is respelt and cut only once, however often it occurs."""
    return Counter(chain.from_iterable(map(str.split, texts)))


def vocabulary(found: Counter[str], cut: Callable[[str], list[str]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for chunk, count in found.items():
        for token in cut(chunk):
            counts[token] += count
    return counts


def size(pairs: int, counts: Counter[str], training: Counter[str]) -> Size:
    seen = [count for token, count in counts.items() if token in training]
    tokens = counts.total()
    return Size(
        pairs, tokens, len(counts), sum(seen) / max(tokens, 1), len(seen) / max(len(counts), 1)
    )
