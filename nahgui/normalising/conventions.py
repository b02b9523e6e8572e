"""What a language's profile says of its orthographies, its loans and its abbreviations."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from nahgui.errors import UserError, check_choice
from nahgui.i18n import _
from nahgui.text.profiles import Profile
from nahgui.text.spelling import Spelling, parse_rules, profile_rules
from nahgui.text.tokens import forms

# A loose spelling shares most of its signs with a regular one, so a few of its own decide.
# In Axolotl's documents, they are in over 9% of the words or in under 2%.
_LOOSE_SHARE = 0.04
# Doubled vowels are in nearly half the words of Axolotl's riddles, and in under 1% elsewhere.
_MARKED_SHARE, _FEWEST_MARKED = 0.1, 5  # And so many forms, for a line can have some by chance.
_SAMPLE = 20_000  # Characters. That share is then known to within 0.01.


def sample(lines: Sequence[str], characters: int) -> Sequence[str]:
    """About so much of a text, from all its parts."""
    return lines[:: 1 + sum(map(len, lines)) // characters]


def targets(profile: Profile) -> list[str]:
    """The orthographies that a text can be put into."""
    return list(profile.table("spelling").get("orthographies", ()))


def sources(profile: Profile) -> list[str]:
    """The orthographies that a text can be found to be in."""
    table = profile.table("normalising")
    return [*table.get("loose", ()), *table.get("regular", ()), *table.get("marked", ())]


def checked(typed: str, names: Sequence[str], profile: Profile) -> str:
    if typed and not names:
        raise UserError(_("No orthographies are known for “{code}”.", code=profile.code))
    name = {name.casefold(): name for name in names}.get(typed.casefold(), typed)
    if name:
        check_choice(name, names)
    return name


def detect(lines: Sequence[str], profile: Profile) -> str:
    """The orthography of a text; empty if the profile knows of none."""
    counts = Counter(forms(" ".join(sample(lines, _SAMPLE)), profile))
    table, foreign = profile.table("normalising"), Conventions(profile).pattern("foreign")
    own = [(form, count) for form, count in counts.items() if not foreign.search(form)]
    total = sum(count for _form, count in own) or 1

    def share(signs: str) -> float:
        has = re.compile(signs).search
        return sum(count for form, count in own if has(form)) / total

    for name, signs in table.get("loose", {}).items():
        if share(signs) > _LOOSE_SHARE:
            return name
    for name, marks in table.get("marked", {}).items():
        marked = sum(bool(re.search(marks["signs"], form)) for form, _count in own)
        if marked >= _FEWEST_MARKED and share(marks["signs"]) > _MARKED_SHARE:
            return name
    regular: dict[str, str] = table.get("regular", {})
    return max(regular, key=lambda name: share(regular[name]), default="")


@dataclass(frozen=True)
class Conventions:
    """From one orthography to another. With no `target`, only examples say how to spell."""

    profile: Profile
    target: str = ""
    source: str = ""
    key_rules: str | None = None  # A project's own, in place of the profile's.
    respelling: str = ""  # The user's rules, which come before the profile's.

    @cached_property
    def facts(self) -> dict[str, Any]:
        return self.profile.table("normalising")

    @cached_property
    def pattern(self) -> Callable[[str], re.Pattern[str]]:
        facts = self.facts
        return cache(lambda name: re.compile(facts.get(name) or "(?!)"))

    def listed(self, name: str) -> list[str]:
        return self.facts.get(name, "").split()

    @property
    def is_loose(self) -> bool:
        """Letters and spaces leave doubts. Where they do not, a difference is one of dialect."""
        return self.source not in (*self.facts.get("regular", ()), *self.facts.get("marked", ()))

    @cached_property
    def _rules(self) -> Spelling:
        table = self.profile.table("spelling")
        steps = [table.get("sounds", ""), self.facts.get("unwritten", "")]
        if not self.is_loose:
            marks = self.facts.get("marked", {}).get(self.source, {})
            steps = [marks.get("rules", ""), self.facts.get("sounds", steps[0])]
        return parse_rules("\n".join([*steps, table["orthographies"][self.target]]))

    def rewritten(self, forms: Sequence[str]) -> Sequence[str]:
        """By the user's own rules, which drop no accent that they do not name."""
        if not self.respelling:
            return forms
        own = parse_rules(self.respelling)
        return replace(own, letters=own.letters + "".join({*"".join(forms)})).keys(forms)

    def respelt(self, forms: Sequence[str]) -> list[str]:
        """By the profile's rules alone, as if none were a loan."""
        return self._rules.keys(forms) if self.target else list(forms)

    @cached_property
    def keys(self) -> Spelling:
        own = self.key_rules
        return parse_rules(profile_rules(self.profile) if own is None else own)

    @cached_property
    def expansions(self) -> dict[str, list[str]]:
        """The words that each abbreviation may stand for."""
        listed = self.facts.get("expansions", {})
        return {
            short: [
                word.lower() if word.istitle() else self.respelt([word])[0]
                for word in re.split(r",\s*", words)
            ]
            for short, words in listed.items()
        }
