"""Spelling keys: a profile's rewrite rules bring the spellings of a word to one string."""

import re
from collections.abc import Callable
from functools import cache

from nahgui.text.folding import fold
from nahgui.text.profiles import Profile


def spelling_key(profile: Profile) -> Callable[[str], str]:
    """A memoised function from a word to its key. With no rules it only folds case and accents."""
    rules = [(re.compile(old), new) for old, new in profile.table("spelling").get("rules", ())]

    @cache
    def key(word: str) -> str:
        spelt = word.lower()
        for pattern, new in rules:
            spelt = pattern.sub(new, spelt)
        return fold(spelt) or word

    return key
