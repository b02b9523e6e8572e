"""The rows of one sheet as texts, once its layout is known."""

import re
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.corpus.incoming import IncomingText, about_rows, check_rows
from nahgui.formats.corpus.layout import Layout
from nahgui.formats.plain import clean
from nahgui.formats.sheet import MISSING, Row, Sheet, cell_at, has_text
from nahgui.formats.tables import heading
from nahgui.i18n import _

_SAMPLE_ROWS = 200
_YES = {"yes", "si", "true", "verdadero", "1", "x"}


def body_rows(path: Path, sheet: Sheet, layout: Layout) -> tuple[list[int], list[Row], list[str]]:
    """The rows under the header with their numbers, mended where their cells have slipped."""
    header = None if layout.header is None else sheet.rows[layout.header]
    top = enumerate(sheet.rows[: layout.start])
    above = [n + 1 for n, row in top if n != layout.header and has_text(row)]
    width = max(_width(sheet, layout), *(column + 1 for column in layout.columns))
    numbers, rows, repeated, wide = [], [], [], []
    # In TMX and JSON the header is not a row of the file.
    for number, row in enumerate(sheet.rows[layout.start :], layout.start + 1 - sheet.labelled):
        if row == header and not sheet.labelled:
            repeated.append(number)
            continue
        if len(row) > width and has_text(row[width:]):
            row = _mended(row, width, sheet.separator, path, number)
            wide += [number] * (len(row) > width)
        numbers.append(number)
        rows.append(row)
    notices = [
        *about_rows(above, _("skipped as a title above the table.")),
        *about_rows(repeated, _("skipped as a repeat of the header.")),
        *about_rows(wide, _("what is beyond the table's last column was left out.")),
    ]
    if layout.header is not None and not (layout.named or sheet.labelled):
        notices += about_rows([layout.header + 1], _("taken as the header."))
    if layout.swapped:
        notices.append(_("By its words, the table has the target language first."))
    return numbers, rows, notices


def _width(sheet: Sheet, layout: Layout) -> int:
    """That of the header, or of a typical row."""
    if layout.header is not None:
        return len(sheet.rows[layout.header])
    widths = sorted(len(row) for row in sheet.rows[layout.start :][:_SAMPLE_ROWS] if len(row) > 1)
    return widths[(len(widths) - 1) // 2] if widths else 0


def _mended(row: Row, width: int, separator: str, path: Path, number: int) -> Row:
    if separator and len(filled := [cell for cell in row if cell.strip()]) == width:
        return filled  # Extra tabs were typed to line the columns up.
    if separator not in (",", ";") or not any(cell.startswith(" ") for cell in row[1:]):
        return row
    # A comma with a space after it is punctuation in a cell that should have had quotes.
    cells = re.split(r"\0(?! )", "\0".join(row))
    if len(cells) < width or has_text(cells[width:]):
        raise UserError(
            _(
                "Row {row} of {name} has {found} cells, and the table has {width}. "
                "Put quotes around a text that contains “{separator}”.",
                row=number,
                name=path.name,
                found=len(row),
                width=width,
                separator=separator,
            )
        )
    return [cell.replace("\0", separator) for cell in cells[:width]]


def _text_key(row: Row, layout: Layout) -> tuple[str, ...]:
    names = ("title", "dialect", "licence", "private")
    return tuple(cell_at(row, layout.details.get(name, MISSING)) for name in names)


def has_titles(rows: list[Row], layout: Layout) -> bool:
    """Whether the rows fall into texts without changing their order."""
    if "title" not in layout.details:
        return False
    runs = [key for key, _run in groupby(_text_key(row, layout) for row in rows if any(row))]
    ours = {"licence", "state"} <= layout.details.keys()
    return len(set(runs)) == len(runs) and (ours or 2 * len(runs) <= len(rows))


def as_texts(
    path: Path, numbers: list[int], rows: list[Row], layout: Layout, title: str, by_title: bool
) -> tuple[list[IncomingText], list[str]]:
    source, target = layout.columns
    couples = [(clean(cell_at(row, source)), clean(cell_at(row, target))) for row in rows]
    kept = [index for index, couple in enumerate(couples) if any(couple)]
    notices = check_rows(path.name, [numbers[n] for n in kept], [couples[n] for n in kept])
    bare = [numbers[n] for n, row in enumerate(rows) if not any(couples[n]) and has_text(row)]
    notices += about_rows(bare, _("skipped, with no text in either language."))
    groups: dict[tuple[str, ...], list[int]] = {}
    for index in kept:
        groups.setdefault(_text_key(rows[index], layout) if by_title else (), []).append(index)
    texts = []
    for group in groups.values():
        details = {"title": title} | _details([rows[n] for n in group], layout)
        text = IncomingText(details, [couples[n] for n in group])
        if "state" in layout.details:
            text = replace(text, states=[cell_at(rows[n], layout.details["state"]) for n in group])
        texts.append(text)
    return texts, notices


def _details(rows: list[Row], layout: Layout) -> dict[str, str | bool]:
    """What all the rows of a text agree on. One private row makes the text private."""
    details: dict[str, str | bool] = {}
    for name, column in layout.details.items():
        values = set(map(clean, {cell_at(row, column) for row in rows})) - {""}
        if name == "private":
            details[name] = any(heading(value) in _YES for value in values)
        elif name != "state" and len(values) == 1:
            details[name] = values.pop()
    return details
