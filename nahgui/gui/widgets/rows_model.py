"""A table's columns and keys, with the cells of the pages that were asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from nahgui.gui.widgets.basic import tooltip
from nahgui.gui.widgets.cells import Cell

Index = QModelIndex | QPersistentModelIndex
Row = Sequence[Cell | str]
Fetch = Callable[[list[Any]], Mapping[Any, Row]]

_PAGE, _MOST_PAGES = 32, 64
_NO_PARENT = QModelIndex()


@dataclass(frozen=True)
class Column:
    title: str = ""
    width: int = 0  # In pixels; columns without one share the rest.
    corpus: bool = False  # In the adjustable text font.
    lines: int = 1  # It wraps to at most so many.
    right: bool = False
    least: int = 0  # Pixels that it keeps while it shares, if more than the usual.


class RowsModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], fetch: Fetch | None) -> None:
        super().__init__()
        self.columns, self.fetch = columns, fetch
        self.keys: Sequence[Any] = ()
        self.page_size = _PAGE  # Rows that are fetched together.
        self.pages: dict[int, list[Row]] = {}

    def cell(self, row: int, column: int) -> Cell:
        number, offset = divmod(row, self.page_size)
        if number not in self.pages:
            if len(self.pages) > _MOST_PAGES:
                self.pages.clear()
            keys = list(self.keys[row - offset : row - offset + self.page_size])
            if self.fetch:
                fetched = self.fetch([key for key in keys if key is not None])
                keys = [fetched.get(key, ()) for key in keys]
            self.pages[number] = keys
        cells = self.pages[number][offset]
        cell = cells[column] if column < len(cells) else ""
        return cell if isinstance(cell, Cell) else Cell(cell)

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and index.isValid():
            return self.cell(index.row(), index.column()).text
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid():
            cell = self.cell(index.row(), index.column())
            whole = f"{cell.text}\n{cell.note}".strip()
            return tooltip(whole[:2000]) if len(whole) > 24 else None
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column, flags = self.columns[section], Qt.AlignmentFlag
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return flags.AlignVCenter | (flags.AlignRight if column.right else flags.AlignLeft)
        return column.title if role == Qt.ItemDataRole.DisplayRole else None
