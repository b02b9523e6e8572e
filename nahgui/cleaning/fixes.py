"""What can be done about a flagged pair."""

from collections.abc import Callable
from dataclasses import dataclass

from nahgui.cleaning import marks
from nahgui.errors import check_choice
from nahgui.i18n import N_


@dataclass(frozen=True)
class Fix:
    title: str
    rewrite: Callable[[str], str] | None = None  # Of each side.


FIXES = {
    "reject": Fix(N_("Reject the pairs")),
    "swap": Fix(N_("Swap the sides")),
    "open-brackets": Fix(N_("Remove the brackets, keep their words"), marks.open_brackets),
    "remove-bracketed": Fix(N_("Remove the brackets and their words"), marks.remove_bracketed),
    "remove-footnotes": Fix(N_("Remove the footnote marks"), marks.remove_footnotes),
    "repair-encoding": Fix(N_("Repair the encoding"), marks.repair_encoding),
}


def fix_named(name: str) -> Fix:
    check_choice(name, FIXES)
    return FIXES[name]


def fixed(name: str, source: str, target: str) -> tuple[str, str]:
    """The two sides after a fix. It never leaves a side without a word."""
    rewrite = fix_named(name).rewrite
    if rewrite is None:
        return (target, source) if name == "swap" else (source, target)
    new_source, new_target = rewrite(source), rewrite(target)
    whole = all(any(map(str.isalnum, side)) for side in (new_source, new_target))
    return (new_source, new_target) if whole else (source, target)
