"""Morphs, the cuts between them, and segmented text that can be rejoined exactly."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise

from nahgui.text.profiles import Profile
from nahgui.text.tokens import word_pattern

Morphs = tuple[str, ...]
Annotations = Mapping[str, Sequence[str]]

JOINT = "@@ "
# A joint that the text itself contains gains a backslash, and loses it when rejoined.
_JOINT_LIKE = re.compile(r"@@(\\*) ")


def cuts_of(morphs: Sequence[str]) -> tuple[int, ...]:
    """The offsets of the boundaries inside a word."""
    return tuple(accumulate(map(len, morphs[:-1])))


def cut(word: str, cuts: Iterable[int]) -> Morphs:
    return tuple(word[start:end] for start, end in pairwise((0, *sorted(cuts), len(word))))


def mark(morphs: Iterable[str]) -> str:
    return JOINT.join(_JOINT_LIKE.sub(r"@@\1\\ ", morph) for morph in morphs)


def rejoin(text: str) -> str:
    return _JOINT_LIKE.sub(lambda found: f"@@{found[1][1:]} " if found[1] else "", text)


def segment_text(
    text: str, profile: Profile, morphs_of: Callable[[str], Sequence[str] | None]
) -> str:
    """Mark the boundaries of each word, looked up in lower case, and keep everything else."""
    cuts: list[int] = []
    for word in word_pattern(profile).finditer(text):
        form = word[0].lower()
        if len(form) == len(word[0]):
            cuts += (word.start() + at for at in cuts_of(morphs_of(form) or ()))
    return mark(cut(text, cuts))
