"""Which language a stretch of text is in, by the cue words of the two profiles."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

from nahgui.formats.corpus.naming import WORD, Languages
from nahgui.text.profiles import Profile

_SAMPLE = 300
_TELLING = 0.15


@cache
def _cues(language: Profile) -> re.Pattern[str] | None:
    words = language.table("cues").get("words")
    return re.compile("|".join(words)) if words else None


def leaning(texts: Iterable[str], languages: Languages) -> float:
    """From 1, when every word gives away the source language, to -1 for the target."""
    words = [word for text in islice(texts, _SAMPLE) for word in WORD.findall(text[:500].lower())]
    source, target = (
        sum(bool(cues.fullmatch(word)) for word in words) if (cues := _cues(language)) else 0
        for language in languages
    )
    return (source - target) / (len(words) + 8)  # A handful of words proves little.


def look_swapped(first: Sequence[str], second: Sequence[str], languages: Languages) -> bool:
    return leaning(second, languages) - leaning(first, languages) > _TELLING


def both_in_one(first: Sequence[str], second: Sequence[str], languages: Languages) -> bool:
    least, most = sorted((leaning(first, languages), leaning(second, languages)))
    return least > _TELLING or most < -_TELLING
