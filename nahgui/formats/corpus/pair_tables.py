"""The pairs of a table, in any format that has rows."""

import re
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.corpus import naming
from nahgui.formats.corpus.incoming import IncomingText, Reading, TableView, about_rows, check_rows
from nahgui.formats.corpus.layout import MISSING, Layout, find_layout
from nahgui.formats.corpus.naming import Languages
from nahgui.formats.corpus.plans import JSON_SUFFIXES, TMX_SUFFIXES, Plan
from nahgui.formats.delimited import read_delimited
from nahgui.formats.documents import is_word
from nahgui.formats.jsonl import read_jsonl
from nahgui.formats.plain import clean
from nahgui.formats.sheet import Row, Sheet
from nahgui.formats.tables import WORKBOOKS, heading, read_sheets, refuse_foreign
from nahgui.formats.tmx import read_tmx
from nahgui.formats.word import read_document
from nahgui.i18n import _

PREVIEW_ROWS = 200
_YES = {"yes", "si", "true", "verdadero", "1", "x"}


def read_pair_table(plan: Plan, languages: Languages) -> Reading:
    (path,) = plan.paths
    sheets, notices = _sheets(path, plan.separator, languages)
    sheets = [sheet for sheet in sheets if any(any(map(str.strip, row)) for row in sheet.rows)]
    if not sheets:
        raise UserError(_("{name} is empty.", name=path.name))
    chosen = _choose(sheets, plan, languages)
    taken = [sheet.name for sheet, _layout in chosen]
    notices += [
        _("The sheet or table “{sheet}” was left out.", sheet=sheet.name)
        for sheet in sheets
        if sheet.name not in taken
    ]
    texts, splits = [], []
    for sheet, layout in chosen:
        title = naming.title_of(path, languages)
        title += f" – {sheet.name}" if len(chosen) > 1 else ""
        numbers, rows, remarks = _body(path, sheet, layout)
        splits.append(_has_titles(rows, layout) if plan.by_title is None else plan.by_title)
        found, more = _texts(path, numbers, rows, layout, title, splits[-1])
        texts += found
        prefix = f"{sheet.name}: " if len(chosen) > 1 else ""
        notices += [prefix + notice for notice in remarks + more]
    sheet, layout = chosen[0]
    view = TableView(
        layout,
        [[cell[:500] for cell in row[:60]] for row in sheet.rows[:PREVIEW_ROWS]],
        sheet.name if len(chosen) == 1 else "",
        [sheet.name for sheet in sheets],
        sheet.separator,
        splits[0],
        sheet.labelled,
    )
    if plan.kind == "monolingual" and texts:
        return Reading(texts, [], view)
    if plan.columns and not layout.complete:
        return Reading([], [], view, _("Choose a different column for each language."))
    if not any(text.pairs for text in texts):
        return Reading([], [], view, _why_no_pairs(path, sheet, layout, languages))
    return Reading(texts, notices, view)


def _sheets(path: Path, separator: str, languages: Languages) -> tuple[list[Sheet], list[str]]:
    @cache
    def column_of(code: str) -> str:
        side, certainty = naming.side_named(code, languages)
        return languages[side].code if certainty else code

    refuse_foreign(path)
    suffix = path.suffix.lower()
    if is_word(path):
        document = read_document(path)
        outside = any(map(str.strip, document.outside))
        if outside and not document.tables:
            raise UserError(_("{name} has no table.", name=path.name))
        return document.tables, [_("The text outside the tables was left out.")] * outside
    if suffix in TMX_SUFFIXES:
        return [read_tmx(path, column_of)], []
    if suffix in JSON_SUFFIXES:
        return [read_jsonl(path, column_of)], []
    return read_sheets(path) if suffix in WORKBOOKS else [read_delimited(path, separator)], []


def _choose(sheets: list[Sheet], plan: Plan, languages: Languages) -> list[tuple[Sheet, Layout]]:
    """Every sheet whose header names both languages, or else the one with most pairs."""
    if plan.sheet and not (sheets := [s for s in sheets if heading(s.name) == heading(plan.sheet)]):
        raise UserError(_("{name} has no sheet “{sheet}”.", name=plan.name, sheet=plan.sheet))
    found = [(sheet, _as_planned(find_layout(sheet, languages), plan)) for sheet in sheets]

    def pairs(candidate: tuple[Sheet, Layout]) -> int:
        sheet, layout = candidate
        return sum(all(_cell(row, n) for n in layout.columns) for row in sheet.rows[layout.start :])

    if len(found) == 1:
        return found
    return [each for each in found if each[1].named and pairs(each)] or [max(found, key=pairs)]


def _as_planned(layout: Layout, plan: Plan) -> Layout:
    if plan.kind == "monolingual":
        columns = plan.columns or layout.columns
        only = columns[plan.side] if layout.complete else max(columns)
        source, target = (MISSING, only) if plan.side else (only, MISSING)
        layout = replace(layout, source=source, target=target)
    elif plan.columns:
        if min(plan.columns) < 0 or plan.columns[0] == plan.columns[1]:
            layout = replace(layout, source=plan.columns[0], target=MISSING)
        else:
            details = {k: n for k, n in layout.details.items() if n not in plan.columns}
            layout = replace(
                layout,
                source=plan.columns[0],
                target=plan.columns[1],
                details=details,
                swapped=False,
            )
    if plan.start is not None:
        layout = replace(layout, start=plan.start)
        if layout.header is not None and plan.start <= layout.header:
            layout = replace(layout, header=None, details={})
    return layout


def _cell(row: Row, column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def _body(path: Path, sheet: Sheet, layout: Layout) -> tuple[list[int], list[Row], list[str]]:
    """The rows under the header with their numbers, mended where their cells have slipped."""
    header = None if layout.header is None else sheet.rows[layout.header]
    top = enumerate(sheet.rows[: layout.start])
    above = [n + 1 for n, row in top if n != layout.header and any(map(str.strip, row))]
    width = max(_width(sheet, layout), *(column + 1 for column in layout.columns))
    numbers, rows, repeated, wide = [], [], [], []
    # In TMX and JSON the header is not a row of the file.
    for number, row in enumerate(sheet.rows[layout.start :], layout.start + 1 - sheet.labelled):
        if row == header and not sheet.labelled:
            repeated.append(number)
            continue
        if len(row) > width and any(map(str.strip, row[width:])):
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
    widths = sorted(len(row) for row in sheet.rows[layout.start :][:PREVIEW_ROWS] if len(row) > 1)
    return widths[(len(widths) - 1) // 2] if widths else 0


def _mended(row: Row, width: int, separator: str, path: Path, number: int) -> Row:
    if separator and len(filled := [cell for cell in row if cell.strip()]) == width:
        return filled  # Extra tabs were typed to line the columns up.
    if separator not in (",", ";") or not any(cell.startswith(" ") for cell in row[1:]):
        return row
    # A comma with a space after it is punctuation in a cell that should have had quotes.
    cells = re.split(r"\0(?! )", "\0".join(row))
    if len(cells) < width or any(map(str.strip, cells[width:])):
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
    return tuple(_cell(row, layout.details.get(name, MISSING)) for name in names)


def _has_titles(rows: list[Row], layout: Layout) -> bool:
    """Whether the rows fall into texts without changing their order."""
    if "title" not in layout.details:
        return False
    runs = [key for key, _run in groupby(_text_key(row, layout) for row in rows if any(row))]
    ours = {"licence", "state"} <= layout.details.keys()
    return len(set(runs)) == len(runs) and (ours or 2 * len(runs) <= len(rows))


def _texts(
    path: Path, numbers: list[int], rows: list[Row], layout: Layout, title: str, by_title: bool
) -> tuple[list[IncomingText], list[str]]:
    source, target = layout.columns
    couples = [(clean(_cell(row, source)), clean(_cell(row, target))) for row in rows]
    kept = [index for index, couple in enumerate(couples) if any(couple)]
    notices = check_rows(path.name, [numbers[n] for n in kept], [couples[n] for n in kept])
    bare = [
        numbers[n] for n, row in enumerate(rows) if not any(couples[n]) and "".join(row).strip()
    ]
    notices += about_rows(bare, _("skipped, with no text in either language."))
    groups: dict[tuple[str, ...], list[int]] = {}
    for index in kept:
        groups.setdefault(_text_key(rows[index], layout) if by_title else (), []).append(index)
    texts = []
    for group in groups.values():
        details = {"title": title} | _details([rows[n] for n in group], layout)
        text = IncomingText(details, [couples[n] for n in group])
        if "state" in layout.details:
            text = replace(text, states=[_cell(rows[n], layout.details["state"]) for n in group])
        texts.append(text)
    return texts, notices


def _details(rows: list[Row], layout: Layout) -> dict[str, str | bool]:
    """What all the rows of a text agree on. One private row makes the text private."""
    details: dict[str, str | bool] = {}
    for name, column in layout.details.items():
        values = set(map(clean, {_cell(row, column) for row in rows})) - {""}
        if name == "private":
            details[name] = any(heading(value) in _YES for value in values)
        elif name != "state" and len(values) == 1:
            details[name] = values.pop()
    return details


def _why_no_pairs(path: Path, sheet: Sheet, layout: Layout, languages: Languages) -> str:
    if layout.complete:
        return _("{name} has no row with text in both languages.", name=path.name)
    if layout.header is None:
        return _(
            "{name} has only one column of text. Pairs need two, separated by tabs, commas or "
            "semicolons.",
            name=path.name,
        )
    missing = [
        language.code if language.name == language.code else f"{language.name} ({language.code})"
        for language, column in zip(languages, layout.columns, strict=True)
        if column == MISSING
    ]
    return _(
        "{name} has no column of text for {language}. It has: {columns}. "
        "Rename the column, or choose it yourself.",
        name=path.name,
        language=", ".join(missing),
        columns=", ".join(filter(None, map(clean, sheet.rows[layout.header][:12]))),
    )
