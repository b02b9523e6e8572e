"""Numbers and abbreviations as words, by the `numbers.toml` of a language's profile."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

import regex

from nahgui.text.profiles import Profile

# Whole numbers only, perhaps in groups of thousands: not decimals, times, codes or folios.
_NUMBER = regex.compile(
    r"(?<!\w|\d[.,:/])(?:[1-9][0-9]{0,2}(?:[.,][0-9]{3})+|[1-9][0-9]{0,11}|0)(?!\w|[.,:/]\d)"
)
_ROMAN = regex.compile(r"(?=.)m{0,3}(?:c[md]|d?c{0,4})(?:x[cl]|l?x{0,4})(?:i[xv]|v?i{0,4})")
_NUMERALS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


def roman_value(word: str) -> int | None:
    if not _ROMAN.fullmatch(word.lower()):
        return None
    values = [_NUMERALS[letter] for letter in word.lower()]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def speller(profile: Profile) -> Callable[[str], str]:
    """A function that spells out a line. What the profile has no words for stays as it is."""
    rules = profile.table("numbers")
    short = {name.lower(): words for name, words in rules.get("abbreviations", {}).items()}
    abbreviation = regex.compile(r"(?i)(?<![\w.])\L<names>(?!\w)", names=list(short))

    def number(match: regex.Match) -> str:
        return number_in_words(int(regex.sub(r"\D", "", match[0])), rules) or match[0]

    def spell_out(line: str) -> str:
        if short:
            line = abbreviation.sub(lambda match: short.get(match[0].lower(), match[0]), line)
        return _NUMBER.sub(number, line)

    return spell_out


def number_in_words(number: int, rules: Mapping[str, Any]) -> str | None:
    if name := rules.get("names", {}).get(str(number)):
        return name
    steps = [step for step in rules.get("steps", ()) if 1 < step["unit"] <= number]
    if not steps:
        return None
    step = max(steps, key=lambda step: step["unit"])
    times, rest = divmod(number, step["unit"])
    if rest:
        head = rules.get("before_more", {}).get(str(number - rest))
        head, tail = head or number_in_words(number - rest, rules), number_in_words(rest, rules)
        return head and tail and head + step["joint"] + tail
    if "times" not in step or not (multiplier := number_in_words(times, rules)):
        return None
    *first, last = multiplier.split()
    return " ".join([*first, rules.get("as_multiplier", {}).get(last, last), step["times"]])
