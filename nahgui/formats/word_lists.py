"""Bilingual word lists, as tables with a column for each language."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from nahgui.errors import UserError
from nahgui.formats.corpus.layout import MISSING, Layout, find_layout
from nahgui.formats.corpus.naming import Languages
from nahgui.formats.plain import clean
from nahgui.formats.sheet import Sheet
from nahgui.formats.tables import heading, read_sheets
from nahgui.i18n import _

Status = Literal["proposed", "confirmed", "rejected"]

_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("", "confirmed", "confirmada", "confirmado"), "confirmed"),
    **dict.fromkeys(("rejected", "rechazada", "rechazado"), "rejected"),
    **dict.fromkeys(("proposed", "propuesta", "propuesto"), "proposed"),
}
_STATUS_HEADINGS = {"status", "state", "estado"}
_NOTE_HEADINGS = {"note", "notes", "nota", "notas", "comments", "comentarios", "observaciones"}
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]")
_BETWEEN_SENSES = re.compile(r"[;/]|,(?!\d)")


class Listed(NamedTuple):
    source: str
    target: str
    status: Status
    note: str


def read_word_list(path: Path, languages: Languages) -> list[Listed]:
    """A cell such as `casa, hogar (s.)` gives an entry for each sense, with a note."""
    laid_out = [(sheet, find_layout(sheet, languages)) for sheet in read_sheets(path)]
    usable = [(sheet, layout) for sheet, layout in laid_out if layout.complete]
    if not usable:
        raise UserError(
            _(
                "{name} needs a column for {source} and a column for {target}.",
                name=path.name,
                source=languages[0].name,
                target=languages[1].name,
            )
        )
    named = [(sheet, layout) for sheet, layout in usable if layout.named]
    chosen = named or [max(usable, key=lambda each: len(each[0].rows))]
    return [entry for sheet, layout in chosen for entry in _entries(path, sheet, layout)]


def _entries(path: Path, sheet: Sheet, layout: Layout) -> Iterator[Listed]:
    header = [] if layout.header is None else list(map(heading, sheet.rows[layout.header]))
    extra = [
        next((at for at, name in enumerate(header) if name in names), MISSING)
        for names in (_STATUS_HEADINGS, _NOTE_HEADINGS)
    ]
    for number, row in enumerate(sheet.rows[layout.start :], layout.start + 1):
        source, target, status, note = (
            clean(row[at]) if 0 <= at < len(row) else "" for at in (*layout.columns, *extra)
        )
        if not source and not target:
            continue
        if status.lower() not in _STATUSES:
            raise UserError(
                _(
                    "Row {row} of {name} has the status “{status}”. "
                    "Write confirmed, rejected or proposed, or leave it empty.",
                    row=number,
                    name=path.name,
                    status=status,
                )
            )
        note = clean(" ".join([note, *_ASIDE.findall(f"{source} {target}")]))
        for senses in product(_senses(source), _senses(target)):
            yield Listed(*senses, _STATUSES[status.lower()], note)


def _senses(cell: str) -> list[str]:
    return [s for s in map(clean, _BETWEEN_SENSES.split(_ASIDE.sub("", cell))) if s] or [""]
