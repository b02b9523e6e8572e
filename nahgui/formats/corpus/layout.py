"""Finding the header of a table of pairs, and the column of each language."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

from nahgui.formats.corpus import cues, naming
from nahgui.formats.corpus.naming import DESCRIBED, Languages
from nahgui.formats.sheet import MISSING, Row, Sheet, cell_at
from nahgui.formats.tables import HEADER_SEARCH_ROWS

_SAMPLE_ROWS = 300
MAX_COLUMNS = 60


@dataclass(frozen=True)
class Layout:
    """Rows and columns count from 0."""

    source: int
    target: int
    start: int = 0  # The first row of pairs.
    header: int | None = None
    details: Mapping[str, int] = field(default_factory=dict)  # See `naming.DETAILS`.
    named: bool = False  # The header names both languages.
    swapped: bool = False  # The words, not the headings, put the target first.

    @property
    def columns(self) -> tuple[int, int]:
        return self.source, self.target

    @property
    def complete(self) -> bool:
        return MISSING not in self.columns


def find_layout(sheet: Sheet, languages: Languages) -> Layout:
    """A language that has no column gets `MISSING`."""
    top = [row[:MAX_COLUMNS] for row in sheet.rows[: 1 if sheet.labelled else HEADER_SEARCH_ROWS]]
    named = [number for number, row in enumerate(top) if MISSING not in _named(row, languages)]
    if named:
        # A line such as `Languages: | Nahuatl | Spanish` may stand above the real header.
        real = (n for n in named if not top[n][0].strip().endswith(":") or n == named[-1])
        return _under_header(sheet, next(real), languages)
    first = 0 if sheet.labelled else _first_of_table(top)
    if sheet.labelled or (top and _is_header(top[first], languages)):
        return _under_header(sheet, first, languages)
    return _by_content(sheet, first, range(MAX_COLUMNS), languages)


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _first_of_table(rows: list[Row]) -> int:
    """Pass over titles, comments and lines such as `Date: | 2024`."""
    below = 0
    for number, row in enumerate(rows):
        cells = _filled(row)
        if len(cells) < 2 or cells[0].startswith("# "):
            continue
        # Speech is also introduced by a colon, but then on both sides.
        if not cells[0].endswith(":") or cells[1].endswith((":", ",", ".")) or len(cells[0]) > 20:
            return number
        below = below or number
    return below


def _named(row: Row, languages: Languages) -> list[int]:
    """The column that best names each language."""
    found = [naming.side_named(cell, languages) if len(cell) < 80 else (0, 0) for cell in row]

    def best(side: int) -> int:
        columns = [n for n, (named, certainty) in enumerate(found) if named == side and certainty]
        return max(columns, key=lambda n: found[n][1], default=MISSING)

    return [best(0), best(1)]


def _is_header(row: Row, languages: Languages) -> bool:
    """Whether a table's first row is a header, though it does not name both languages."""
    cells = _filled(row)
    if any(cell.endswith(("?", "!")) or len(cell) > 60 for cell in cells):
        return False
    named = [naming.side_named(cell, languages) for cell in cells]
    # A word list may well begin with `nahuatl | náhuatl`.
    if [side for side, certainty in named if certainty] in ([0, 0], [1, 1]) and len(cells) == 2:
        return False
    known = sum(
        naming.names_any_language(cell, languages)
        or naming.side_described(cell) is not None
        or naming.is_aside(cell)
        or cell.lower().startswith(("column", "unnamed"))
        for cell in cells
    )
    return known >= 2 or any(
        certainty >= DESCRIBED and (len(cell) > 2 or all(len(other) <= 3 for other in cells))
        for cell, (_side, certainty) in zip(cells, named, strict=True)
    )


def _under_header(sheet: Sheet, number: int, languages: Languages) -> Layout:
    header = sheet.rows[number][:MAX_COLUMNS]
    source, target = named = _named(header, languages)
    if MISSING in named:
        layout = _partly_named(sheet, number, named, languages)
    else:
        layout = Layout(source, target, number + 1, named=True)
    details: dict[str, int] = {}
    for column, cell in enumerate(header):
        if column not in layout.columns and (name := naming.detail_named(cell)):
            details.setdefault(name, column)
    below = sheet.rows[number + 1] if number + 1 < len(sheet.rows) and not sheet.labelled else []
    cells = [below[column] for column in layout.columns if 0 <= column < len(below)]
    # A header of two rows, such as `Náhuatl | Español` over `Texto | Traducción`.
    more = len(cells) == 2 and all(
        naming.side_described(cell) is not None
        or (layout.named and naming.side_named(cell, languages).surely(side))
        for side, cell in enumerate(cells)
    )
    return replace(layout, start=layout.start + more, header=number, details=details)


def _partly_named(sheet: Sheet, number: int, named: list[int], languages: Languages) -> Layout:
    header = sheet.rows[number][:MAX_COLUMNS]
    free = [n for n, cell in enumerate(header) if not naming.names_any_language(cell, languages)]
    roles = {column: naming.side_described(header[column]) for column in free}
    described = sorted(
        (column for column in free if roles[column] is not None),
        key=lambda column: naming.vagueness(header[column]),
    )
    others = [column for column in free if not naming.is_aside(header[column])]
    if sheet.labelled:  # An unknown code is some third language.
        others = [column for column in others if len(header[column].partition("-")[0]) > 3]
    if named == [MISSING, MISSING]:
        first, second = (next((n for n in described if roles[n] == s), MISSING) for s in (0, 1))
        if MISSING not in (first, second):
            return _oriented(sheet, number + 1, first, second, languages)
        return _by_content(sheet, number + 1, sorted({*described, *others}), languages)
    side = named.index(MISSING)
    candidates = [
        *(n for n in described if roles[n] == side and not naming.is_aside(header[n])),
        *_text_columns(sheet, number + 1, others),
        *described,
    ]
    named[side] = next(iter(candidates), MISSING)
    return Layout(named[0], named[1], number + 1)


def _column(sheet: Sheet, start: int, column: int) -> list[str]:
    rows = sheet.rows[start : start + _SAMPLE_ROWS]
    return _filled([cell_at(row, column) for row in rows])


def _text_columns(sheet: Sheet, start: int, columns: Sequence[int]) -> list[int]:
    """Those that hold sentences or words, and not numbers, codes, labels or stray notes."""
    cells = {column: found for column in columns if (found := _column(sheet, start, column))}
    most = max(map(len, cells.values()), default=0)

    def coded(cell: str) -> bool:
        return any(map(str.isdigit, cell)) and cell.count(" ") < 3

    tests = (
        lambda found: sum(map(coded, found)) < 0.8 * len(found),
        lambda found: len(found) > 0.4 * most,
        lambda found: Counter(found).most_common(1)[0][1] < max(2, 0.5 * len(found)),
        lambda found: len(set(found)) > 0.2 * len(found),
    )
    for test in tests:
        passing = {column: found for column, found in cells.items() if test(found)}
        if len(passing) >= min(2, len(cells) - 1) and len(cells) > 2:
            cells = passing
    return list(cells)


def _by_content(sheet: Sheet, start: int, columns: Sequence[int], languages: Languages) -> Layout:
    candidates = _text_columns(sheet, start, columns)[:6]
    if len(candidates) < 2:
        return Layout(next(iter(candidates), MISSING), MISSING, start)
    leanings = {n: cues.leaning(_column(sheet, start, n), languages) for n in candidates}

    def merit(pair: tuple[int, ...]) -> float:
        # The first two columns stand, unless the words clearly speak for others.
        return leanings[pair[0]] - leanings[pair[1]] + 0.15 * (set(pair) == set(candidates[:2]))

    first, second = sorted(max(permutations(candidates, 2), key=merit))
    return _oriented(sheet, start, first, second, languages)


def _oriented(sheet: Sheet, start: int, first: int, second: int, languages: Languages) -> Layout:
    if cues.look_swapped(_column(sheet, start, first), _column(sheet, start, second), languages):
        return Layout(second, first, start, swapped=True)
    return Layout(first, second, start)
