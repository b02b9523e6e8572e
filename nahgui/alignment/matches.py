"""The words of a bead that a reader can check at a glance: names, numbers, dictionary entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nahgui.alignment.spelling import TOKEN, rough

_MOST_CHARACTERS = 4000
_SHORTEST, _ROOT = 4, 5  # Shorter words are alike by chance; a longer one may take affixes.

Words = tuple[str, ...]


class Match(NamedTuple):
    start: int
    end: int
    listed: bool  # By the dictionary, rather than by its spelling.


class _Text:
    def __init__(self, text: str) -> None:
        self.tokens = list(TOKEN.finditer(text[:_MOST_CHARACTERS]))
        self.words = tuple(rough([token[0] for token in self.tokens]))

    def places(self, words: Words) -> Iterator[Match]:
        for at, word in enumerate(self.words):
            if word == words[0] and self.words[at : at + len(words)] == words:
                yield Match(self.tokens[at].start(), self.tokens[at + len(words) - 1].end(), True)


def _alike(words: set[str], others: set[str]) -> Iterator[tuple[str, str]]:
    """Each word with the others that are the same, or the same with affixes."""
    yield from ((word, word) for word in words & others)
    longer = [other for other in others if not other.isdigit()]
    all_at_once = " ".join(longer)
    for word in words:
        root = word[: max(_ROOT, len(word) - 2)]
        if len(word) >= _ROOT and root in all_at_once and not word.isdigit():
            yield from ((word, one) for one in longer if root in one and len(one) >= len(word))


class Matcher:
    def __init__(self, dictionary: Iterable[tuple[str, str]] = ()) -> None:
        self._entries: dict[str, list[tuple[Words, Words]]] = defaultdict(list)
        for entry in dictionary:
            source, target = (_Text(text).words for text in entry)
            if source and target:
                self._entries[source[0]].append((source, target))

    def __call__(self, source: str, target: str) -> tuple[list[Match], list[Match]]:
        left, right = _Text(source), _Text(target)
        found: tuple[set[Match], set[Match]] = set(), set()
        for first in set(left.words):
            for words, translation in self._entries.get(first, ()):
                here, there = set(left.places(words)), set(right.places(translation))
                if here and there:
                    found[0].update(here)
                    found[1].update(there)
        long = [
            {w for w in side.words if len(w) >= _SHORTEST or w.isdigit()} for side in (left, right)
        ]
        alike = [*_alike(*long), *(pair[::-1] for pair in _alike(*long[::-1]))]
        for number, side in enumerate((left, right)):
            shared = {pair[number] for pair in alike}
            found[number].update(
                Match(*token.span(), False)
                for token, word in zip(side.tokens, side.words, strict=True)
                if word in shared and Match(*token.span(), True) not in found[number]
            )
        return sorted(found[0]), sorted(found[1])
