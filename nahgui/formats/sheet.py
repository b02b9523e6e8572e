"""What every table format is read into."""

from dataclasses import dataclass

Row = list[str]


@dataclass(frozen=True)
class Sheet:
    """Rows of text. Empty rows are kept, so that `rows[0]` is the user's row 1."""

    rows: list[Row]
    name: str = ""
    separator: str = ""  # Only in delimited text.
    labelled: bool = False  # The first row is a header for certain, as in TMX and JSON.


def trimmed(row: Row) -> Row:
    """Drop the empty cells at the end."""
    while row and not row[-1].strip():
        row.pop()
    return row
