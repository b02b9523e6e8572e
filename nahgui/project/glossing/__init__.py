"""Interlinear glossing: reading sentences word by word, and deciding their analyses.

`side` is 0 for the source language and 1 for the target. See docs/reference/glossing.md.
"""

from nahgui.glossing.analysis import Analysis, Morph, gloss_line, morpheme_line, parse
from nahgui.project.glossing.deciding import (
    Recorded,
    confirm,
    confirm_forms,
    dismiss_lapsed,
    record,
    reopen,
    reopen_forms,
)
from nahgui.project.glossing.listing import coverage, listed
from nahgui.project.glossing.proposing import is_doubtful, propose, ranked
from nahgui.project.glossing.reading import (
    Line,
    Word,
    joined,
    lines,
    normalised,
    occurrences,
    of_beads,
    of_texts,
)

__all__ = [
    "Analysis",
    "Line",
    "Morph",
    "Recorded",
    "Word",
    "confirm",
    "confirm_forms",
    "coverage",
    "dismiss_lapsed",
    "gloss_line",
    "is_doubtful",
    "joined",
    "lines",
    "listed",
    "morpheme_line",
    "normalised",
    "occurrences",
    "of_beads",
    "of_texts",
    "parse",
    "propose",
    "ranked",
    "record",
    "reopen",
    "reopen_forms",
]
