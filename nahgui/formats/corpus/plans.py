"""How each of a batch of files is to be imported, guessed for the user to correct."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from nahgui.errors import UserError
from nahgui.formats.corpus import cues, naming
from nahgui.formats.corpus.layout import find_layout
from nahgui.formats.corpus.naming import Languages
from nahgui.formats.corpus.writing import IDS_SUFFIX
from nahgui.formats.delimited import find_separator, parse_delimited
from nahgui.formats.limits import check_file
from nahgui.formats.plain import read_lines
from nahgui.formats.sheet import Sheet
from nahgui.formats.tables import WORKBOOKS
from nahgui.formats.word import is_docx, read_document
from nahgui.i18n import N_, _
from nahgui.text.folding import fold
from nahgui.text.tokens import has_letter

Kind = Literal["table", "lines", "prose", "monolingual"]
KINDS: dict[Kind, str] = {
    "table": N_("A table of pairs"),
    "lines": N_("Two files, aligned line by line"),
    "prose": N_("Two running texts, to be aligned"),
    "monolingual": N_("Text in one language"),
}
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TMX_SUFFIXES = (".tmx", ".xml")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS, *TMX_SUFFIXES, *JSON_SUFFIXES)
_SAMPLE_LINES = 300


@dataclass(frozen=True)
class Plan:
    paths: tuple[Path, ...]  # One file, or the source's and then the target's.
    kind: Kind
    details: Mapping[str, str | bool] = field(default_factory=dict)  # These overrule the file's.
    side: int = 0  # Of monolingual text.
    swapped: bool = False  # The two files were given the other way round.
    # The rest is for tables; what is left empty is found in the file.
    sheet: str = ""
    separator: str = ""
    columns: tuple[int, int] | None = None
    start: int | None = None  # The first row of pairs. Rows and columns count from 0.
    by_title: bool | None = None  # Whether each title in a column of titles makes a text.

    def overruled(self, texts: int) -> dict[str, str | bool]:
        """The details for each of so many texts. One title would make several of them alike."""
        titled = texts == 1 and str(self.details.get("title", "")).strip()
        return {name: value for name, value in self.details.items() if name != "title" or titled}

    @property
    def has_columns(self) -> bool:
        suffix = self.paths[0].suffix.lower()
        return self.kind == "table" or (self.kind == "monolingual" and suffix in _TABLE_SUFFIXES)

    @property
    def name(self) -> str:
        return " + ".join(path.name for path in self.paths)

    def title(self, languages: Languages) -> str:
        """The file's name less its language. The languages in a table's name are part of it."""
        path = self.paths[0]
        title = (
            "" if path.suffix.lower() in _TABLE_SUFFIXES else naming.split_name(path, languages)[0]
        )
        return naming.readable(title or path.stem)


@dataclass(frozen=True)
class _Glimpse:
    path: Path
    is_table: bool
    title: str
    side: int | None  # As the file's name tells it.
    lines: Sequence[str] = ()  # The first few.
    has_table: bool = False  # A document that is mostly prose may still hold pairs.


def _glimpse(path: Path, languages: Languages) -> _Glimpse:
    check_file(path)
    title, side = naming.split_name(path, languages)
    if path.suffix.lower() in _TABLE_SUFFIXES:
        return _Glimpse(path, True, title, side)
    if not is_docx(path):
        lines = _first(read_lines(path))
        return _Glimpse(path, _is_table(lines, languages, side is not None), title, side, lines)
    document = read_document(path)
    paired = sum(len(c) for t in document.tables for row in t.rows if len(row) > 1 for c in row)
    is_table = paired > sum(map(len, document.outside)) or any(
        find_layout(table, languages).named for table in document.tables
    )
    return _Glimpse(path, is_table, title, side, _first(document.paragraphs), paired > 0)


def _first(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()][:_SAMPLE_LINES]


def _lenient_glimpse(path: Path, languages: Languages) -> _Glimpse:
    """A file that cannot be read gets a plan of its own, and reading that tells why."""
    try:
        return _glimpse(path, languages)
    except (UserError, OSError):
        return _Glimpse(path, True, path.stem, None)


def _files_in(path: Path, languages: Languages) -> list[Path]:
    """A folder stands for the corpus files in it and in its own folders."""
    if not path.is_dir():
        return [path]
    suffixes = {*_TABLE_SUFFIXES, ".txt", ".docx", *(f".{each.code}" for each in languages)}
    files = sorted(
        file
        for file in (*path.glob("*"), *path.glob("*/*"))
        # Word and Excel keep a `~$` file beside each one that is open.
        if file.suffix.lower() in suffixes and not file.name.startswith((".", "~$"))
    )
    return files or [path]


def _is_table(lines: list[str], languages: Languages, named_for_one: bool) -> bool:
    text = "\n".join(lines)
    separator = find_separator(text)
    sheet = Sheet(parse_delimited(text, separator))
    layout = find_layout(sheet, languages)
    if not layout.complete or layout.named:
        return layout.complete
    columns = [[row[n] for row in sheet.rows if n < len(row)] for n in layout.columns]
    # Verse numbers before a tab do not make a second language.
    if any(sum(map(has_letter, cells)) <= 0.5 * len(sheet.rows) for cells in columns):
        return False
    first, second = columns
    # Running text has stray tabs too, with one language on both sides of them.
    if cues.both_in_one(first, second, languages):
        return False
    if cues.look_swapped(second, first, languages):
        return True
    return separator in "\t|" and (cues.look_swapped(first, second, languages) or not named_for_one)


def guess_plans(
    paths: Sequence[Path], languages: Languages, kind: Kind | None = None, keep_order: bool = False
) -> list[Plan]:
    """Tables stand alone, and other files are paired by their names.

    With no `kind`, a file that finds no partner is monolingual. With `keep_order`, files are paired
    as they come, the source first.
    """
    paths = list(dict.fromkeys(file for path in paths for file in _files_in(path, languages)))
    if len(paths) > 1:
        paths = [path for path in paths if not path.name.endswith(IDS_SUFFIX)]
    if kind == "table":
        return [Plan((path,), kind) for path in paths]
    glimpses = [(_glimpse if kind else _lenient_glimpse)(path, languages) for path in paths]
    if kind == "monolingual":
        return [_monolingual(glimpse, languages) for glimpse in glimpses]
    couples = _couples([g for g in glimpses if kind or not g.is_table], keep_order)
    partners = {first.path: second for first, second in couples}
    plans = []
    for glimpse in glimpses:
        if second := partners.get(glimpse.path):
            plans.append(_paired(glimpse, second, languages, kind, keep_order))
        elif glimpse in partners.values():
            continue
        elif kind:
            raise UserError(no_partner(glimpse.path))
        elif glimpse.is_table or glimpse.has_table:
            plans.append(replace(_monolingual(glimpse, languages), kind="table"))
        else:
            plans.append(_monolingual(glimpse, languages))
    return plans


def no_partner(path: Path) -> str:
    return _(
        "{name} has no columns, and no file in the other language goes with it. Give the two files "
        "together, with names such as story.nci.txt and story.es.txt, or import it as monolingual.",
        name=path.name,
    )


def _couples(glimpses: list[_Glimpse], keep_order: bool) -> list[tuple[_Glimpse, _Glimpse]]:
    if keep_order or (len(glimpses) == 2 and {g.side for g in glimpses} not in ({0}, {1})):
        return list(zip(glimpses[::2], glimpses[1::2], strict=False))
    by_title: dict[str, list[_Glimpse]] = {}
    for glimpse in glimpses:
        by_title.setdefault(fold(glimpse.title), []).append(glimpse)
    groups = []
    for group in by_title.values():
        folders = dict.fromkeys(glimpse.path.parent for glimpse in group)
        apart = [[g for g in group if g.path.parent == folder] for folder in folders]
        groups += [group] if len(group) == 2 else apart
    return [
        (g[0], g[1]) for g in groups if len(g) == 2 and {g[0].side, g[1].side} not in ({0}, {1})
    ]


def _paired(
    first: _Glimpse, second: _Glimpse, languages: Languages, kind: Kind | None, keep_order: bool
) -> Plan:
    # Prose is the safe guess: the aligner finds line-by-line files out, and never the reverse.
    exported = first.path.with_name(f"{first.title}{IDS_SUFFIX}").exists()
    plan = Plan((first.path, second.path), kind or ("lines" if exported else "prose"))
    if keep_order:
        return plan
    if first.side is not None and second.side is not None:
        return replace(plan, paths=plan.paths[:: second.side - first.side])
    swapped = cues.look_swapped(first.lines, second.lines, languages) or (
        (first.side == 1 or second.side == 0)
        and not cues.look_swapped(second.lines, first.lines, languages)
    )
    return replace(plan, paths=plan.paths[::-1], swapped=True) if swapped else plan


def _monolingual(glimpse: _Glimpse, languages: Languages) -> Plan:
    side = glimpse.side
    if side is None:
        side = int(cues.leaning(glimpse.lines, languages) < 0)
    return Plan((glimpse.path,), "monolingual", side=side)
