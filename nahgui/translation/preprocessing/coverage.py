"""How much of a test text a training text covers, in the tokens that a system sees."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from nahgui.translation.preprocessing.preprocessor import Preprocessor


@dataclass(frozen=True)
class Coverage:
    """The size of the training text, and the share of a test text that occurs in it."""

    tokens: int
    types: int
    token_coverage: float
    type_coverage: float


def coverage(side: Preprocessor, train: Iterable[str], test: Iterable[str]) -> Coverage:
    seen, asked = (
        Counter(piece for line in side.encode_all(lines) for piece in line)
        for lines in (train, test)
    )
    known = [count for piece, count in asked.items() if piece in seen]
    return Coverage(
        seen.total(), len(seen), sum(known) / (asked.total() or 1), len(known) / (len(asked) or 1)
    )
