"""Spelling keys: rewrite rules bring the spellings of a word to one string.

Rules are written as sound changes are, one a line, and apply in order:

    V = a, e, i, o, u        ; a class is one capital letter
    ç, z > s                 ; always
    ã, õ > an, on            ; in step
    c > s / _ e, i           ; only before e or i
    n ~ 0 / V _ #            ; sometimes: 0 is nothing, and # the edge of the word
    CC > C                   ; a class named twice is the same letter twice
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.text.folding import fold
from nahgui.text.profiles import Profile

_CLASS = re.compile(r"([A-Z])\s*=(.+)")
_RULE = re.compile(r"([^>~/_]+)([>~])([^>~/_]+)(?:/([^>~/_]*)_([^>~/_]*))?")
_NOTHING = ("0", "∅", "Ø")


@dataclass(frozen=True)
class Rule:
    text: str
    optional: bool
    steps: tuple[tuple[re.Pattern[str], str], ...]

    def __call__(self, spelt: str, most: float = math.inf) -> str:
        for pattern, new in self.steps:
            spelt = pattern.sub(new, spelt)
            if len(spelt) > most:
                raise UserError(_("The rule “{rule}” makes words too long.", rule=self.text[:60]))
        return spelt


class _Unmarked(dict[int, str]):
    """Drops the accent of each letter that no rule names."""

    def __missing__(self, point: int) -> str:
        self[point] = fold(chr(point))
        return self[point]


@dataclass(frozen=True)
class Spelling:
    rules: tuple[Rule, ...]
    unmarked: _Unmarked

    @property
    def optional(self) -> list[Rule]:
        return [rule for rule in self.rules if rule.optional]

    def key(self, word: str, also: Sequence[Rule] = ()) -> str:
        """Apply the rules that always hold, and the optional ones in `also`."""
        return _applied(self.rules, self._plain(word), also) or word

    def keys(self, words: Sequence[str]) -> list[str]:
        """`key` for a whole vocabulary, with one pass for each rule."""
        return _parted(_applied(self.rules, self._plain("\n".join(words))), words)

    def layers(self, words: Sequence[str]) -> Iterator[list[str]]:
        """The keys, and then the keys under each optional rule. Words meet if they do in any."""
        yield (keys := self.keys(words))
        text = self._plain("\n".join(words))
        most = _room(text)
        for place, rule in enumerate(self.rules):
            if not rule.optional:
                text = rule(text, most)
                continue
            # Only the words that this rule changes go through the rest again.
            lines = zip(text.split("\n"), rule(text, most).split("\n"), strict=True)
            changed = {at: new for at, (old, new) in enumerate(lines) if new != old and words}
            finished = _applied(self.rules[place + 1 :], "\n".join(changed.values()))
            layer = keys.copy()
            for at, key in zip(
                changed, _parted(finished, [words[at] for at in changed]), strict=True
            ):
                layer[at] = key
            yield layer

    def _plain(self, text: str) -> str:
        text = text.lower()
        return (
            text if text.isascii() else unicodedata.normalize("NFC", text).translate(self.unmarked)
        )


def _room(text: str) -> int:
    """Rules come with other people's projects, and a few that double letters fill any memory."""
    return 10 * len(text) + 100


def _applied(rules: Sequence[Rule], text: str, also: Sequence[Rule] = ()) -> str:
    most = _room(text)
    for rule in rules:
        if not rule.optional or rule in also:
            text = rule(text, most)
    return text


def _parted(text: str, words: Sequence[str]) -> list[str]:
    """A word that the rules erase is its own key."""
    return [key or word for key, word in zip(text.split("\n"), words, strict=False)]


@lru_cache(maxsize=32)
def parse_rules(text: str) -> Spelling:
    """Read rules as a linguist writes them. A line that is not understood is a `UserError`."""
    classes: dict[str, list[str]] = {}
    rules, named = [], set()
    for number, whole in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1):
        line = " ".join(whole.partition(";")[0].replace("→", ">").split())
        named |= set(line)
        try:
            if declared := _CLASS.fullmatch(line):
                classes[declared[1]] = _choices(declared[2])
            elif line:
                rules.append(_rule(line, classes))
        except UserError as error:
            raise UserError(
                _("Rule on line {line}, “{rule}”: {error}", line=number, rule=line, error=error)
            ) from None
    return Spelling(tuple(rules), _Unmarked({ord(letter): letter for letter in named}))


def _choices(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _rule(line: str, classes: dict[str, list[str]]) -> Rule:
    parts = _RULE.fullmatch(line)
    if not parts or not _choices(parts[1]):
        raise UserError(_("write it as “old > new” or “old > new / before _ after”."))
    olds, news = _choices(parts[1]), _choices(parts[3])
    if len(news) not in (1, len(olds)):
        raise UserError(_("give one replacement, or one for each spelling on the left."))
    before = [_context(choice, classes, "^") for choice in _choices(parts[4] or "")]
    after = _either(f"(?={_context(c, classes, '$')})" for c in _choices(parts[5] or ""))
    steps = []
    for old, new in zip(olds, news * len(olds), strict=False):
        if old in _NOTHING and not (before and after):
            raise UserError(_("say what comes before and after the inserted letters."))
        target = _target(old, classes)
        if old == old.lower():  # A pattern that starts with plain letters is found far sooner.
            source = target + _either(f"(?<={context}{target})" for context in before)
        else:
            source = _either(f"(?<={context})" for context in before) + target
        try:
            pattern = re.compile(source + after, re.MULTILINE)
        except re.error:
            raise UserError(_("a class before _ needs members of one length.")) from None
        steps.append((pattern, _replacement(new, old)))
    return Rule(line, parts[2] == "~", tuple(steps))


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{joined})" if (joined := "|".join(patterns)) else ""


def _letter(letter: str, classes: dict[str, list[str]]) -> str:
    if not letter.isupper():
        return re.escape(letter)
    if letter not in classes:
        raise UserError(_("{name} is not a class. Write letters in lower case.", name=letter))
    # The longest member that fits, with no going back: that could take exponential time.
    return f"(?>{'|'.join(map(re.escape, sorted(classes[letter], key=len, reverse=True)))})"


def _context(choice: str, classes: dict[str, list[str]], edge: str) -> str:
    return "".join(edge if letter == "#" else _letter(letter, classes) for letter in choice)


def _target(old: str, classes: dict[str, list[str]]) -> str:
    pattern = ""
    for place, letter in enumerate("" if old in _NOTHING else old):
        if not letter.isupper():
            pattern += re.escape(letter)
        elif letter in old[:place]:
            pattern += f"(?P={letter})"
        else:
            pattern += f"(?P<{letter}>{_letter(letter, classes)})"
    return pattern


def _replacement(new: str, old: str) -> str:
    if new in _NOTHING:
        return ""
    if stray := [letter for letter in new if letter.isupper() and letter not in old]:
        raise UserError(_("the class {name} must be on the left too.", name=stray[0]))
    return "".join(rf"\g<{c}>" if c.isupper() else c.replace("\\", r"\\") for c in new)


def profile_rules(profile: Profile) -> str:
    return profile.table("spelling").get("rules", "")


def spelling_key(profile: Profile) -> Callable[[str], str]:
    """A memoised function from a word to its key. With no rules it only folds case and accents."""
    return cache(parse_rules(profile_rules(profile)).key)


def orthographies(profile: Profile) -> dict[str, Spelling]:
    """By name, the rules that respell a word in each orthography of the language."""
    table = profile.table("spelling")
    return {
        name: parse_rules(f"{table.get('sounds', '')}\n{rules}")
        for name, rules in table.get("orthographies", {}).items()
    }
