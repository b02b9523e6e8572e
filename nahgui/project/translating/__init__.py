"""Translating sentences that came alone: the closest pairs, and the machine's drafts."""

from nahgui.project.translating.drafts import (
    Line,
    confirm,
    discard,
    divide,
    lines,
    models,
    propose,
    queue,
    reopen,
    translate,
    untranslated,
)
from nahgui.project.translating.memory import Match, closest

__all__ = [
    "Line",
    "Match",
    "closest",
    "confirm",
    "discard",
    "divide",
    "lines",
    "models",
    "propose",
    "queue",
    "reopen",
    "translate",
    "untranslated",
]
