"""What every table format is read into."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nahgui.formats.limits import check_shape

Row = list[str]
MISSING = -1  # The number of a column that is not there.


@dataclass(frozen=True)
class Sheet:
    """Rows of text. Empty rows are kept, so that `rows[0]` is the user's row 1."""

    rows: list[Row]
    name: str = ""
    separator: str = ""  # Only in delimited text.
    labelled: bool = False  # The first row is a header for certain, as in TMX and JSON.


def cell_at(row: Row, column: int) -> str:
    return row[column] if 0 <= column < len(row) else ""


def has_text(row: Row) -> bool:
    return any(map(str.strip, row))


def trimmed(row: Row) -> Row:
    """Drop the empty cells at the end."""
    while row and not row[-1].strip():
        row.pop()
    return row


def labelled_sheet(name: str, records: Iterable[Mapping[str, str]]) -> Sheet:
    """A header of every key, and a row for each record."""
    header: Row = []
    known: set[str] = set()
    rows = [header]
    for record in records:
        if not known.issuperset(record):
            header += [key for key in record if key not in known]
            known.update(record)
        check_shape(name, len(rows), len(rows) * len(header))
        rows.append([record.get(key, "") for key in header])
    return Sheet(rows, labelled=True)
