"""Flagged pairs as rows: each with its reason."""

import re

from nahgui.cleaning.checks import culprits
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.pairs import side_columns
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import N_, _
from nahgui.project import Pair, Project, cleaning, corpus
from nahgui.project.cleaning import Flag
from nahgui.project.layers import Layer, in_layer

_DECIDED = {
    "dismissed": ("✓", N_("Fine as it is"), "good"),
    "rejected": ("✕", N_("Rejected"), "bad"),
}


def flag_columns(project: Project) -> list[Column]:
    sides = side_columns(project, 3)
    return [*sides, Column(_("Why it is flagged"), 220, lines=4)]


def flags_by_pair(project: Project, check: str, ids: list[int]) -> dict[int, Flag]:
    return {flag.bead_id: flag for flag in cleaning.flags_of(project, ids) if flag.kind == check}


def marked_sides(check: str, pair: Pair) -> list[Cell]:
    cells = []
    for side, found in enumerate(culprits(check, pair.source, pair.target)):
        text, pattern = pair.text(side), "|".join(map(re.escape, sorted(found, key=len)[::-1]))
        spans = re.finditer(rf"(?<!\d(?=\d))(?:{pattern})(?!(?<=\d)\d)", text) if found else ()
        cells.append(Cell(text, [Mark(*span.span()) for span in spans]))
    return cells


def flag_rows(
    project: Project, check: str, ids: list[int], layer: Layer = "original"
) -> dict[int, Row]:
    flags = flags_by_pair(project, check, ids)
    rows: dict[int, Row] = {}
    pairs = list(corpus.pairs_by_id(project, flags).values())
    for pair, shown in zip(pairs, in_layer(project, pairs, layer), strict=True):
        flag = flags[pair.id]
        why = Cell(cleaning.reason(flag, pair), tone="muted")
        if flag.state in _DECIDED:
            sign, word, tone = _DECIDED[flag.state]
            why = Cell(f"{sign} {_(word)}", tone=tone, note=why.text)
        rows[pair.id] = *marked_sides(check, shown), why
    return rows
