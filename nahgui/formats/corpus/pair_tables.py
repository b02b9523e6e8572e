"""A file that has rows, in any format: which of its sheets hold pairs, and in which columns."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.corpus import naming
from nahgui.formats.corpus.incoming import Reading, TableView
from nahgui.formats.corpus.layout import MAX_COLUMNS, Layout, find_layout
from nahgui.formats.corpus.naming import Languages
from nahgui.formats.corpus.pair_rows import as_texts, body_rows, has_titles
from nahgui.formats.corpus.plans import JSON_SUFFIXES, TMX_SUFFIXES, Plan
from nahgui.formats.delimited import read_delimited
from nahgui.formats.jsonl import read_jsonl
from nahgui.formats.plain import clean
from nahgui.formats.sheet import MISSING, Sheet, cell_at, has_text
from nahgui.formats.tables import WORKBOOKS, heading, read_sheets
from nahgui.formats.tmx import read_tmx
from nahgui.formats.word import is_docx, read_document
from nahgui.i18n import _

_PREVIEW_ROWS = 200


def read_pair_table(plan: Plan, languages: Languages) -> Reading:
    (path,) = plan.paths
    sheets, notices = _sheets(path, plan.separator, languages)
    sheets = [sheet for sheet in sheets if any(map(has_text, sheet.rows))]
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
        title = plan.title(languages) + (f" – {sheet.name}" if len(chosen) > 1 else "")
        numbers, rows, remarks = body_rows(path, sheet, layout)
        splits.append(has_titles(rows, layout) if plan.by_title is None else plan.by_title)
        found, more = as_texts(path, numbers, rows, layout, title, splits[-1])
        texts += found
        prefix = f"{sheet.name}: " if len(chosen) > 1 else ""
        notices += [prefix + notice for notice in remarks + more]
    sheet, layout = chosen[0]
    view = TableView(
        layout,
        [[cell[:500] for cell in row[:MAX_COLUMNS]] for row in sheet.rows[:_PREVIEW_ROWS]],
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

    suffix = path.suffix.lower()
    if is_docx(path):
        document = read_document(path)
        outside = has_text(document.outside)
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
        return sum(
            all(cell_at(row, n) for n in layout.columns) for row in sheet.rows[layout.start :]
        )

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
        source, target = plan.columns
        if min(source, target) < 0 or source == target:
            layout = replace(layout, source=source, target=MISSING)
        else:
            details = {k: n for k, n in layout.details.items() if n not in plan.columns}
            layout = replace(layout, source=source, target=target, details=details, swapped=False)
    if plan.start is not None:
        layout = replace(layout, start=plan.start)
        if layout.header is not None and plan.start <= layout.header:
            layout = replace(layout, header=None, details={})
    return layout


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
