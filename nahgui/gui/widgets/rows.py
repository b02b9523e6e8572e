"""A table of any length. It holds keys, and fetches and sizes only the rows in view."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from PySide6.QtCore import (
    QItemSelectionModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from nahgui.gui.theme import colour, text_font, theme
from nahgui.gui.widgets.cells import LaidOut
from nahgui.gui.widgets.rows_model import Column, Fetch, Index, RowsModel
from nahgui.gui.widgets.tabbing import ENTER

PAD_X, PAD_Y = 10, 6
_NARROWEST = 120  # For a column of text. Past that, the table scrolls sideways.


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, view = option.rect, self._view
        painter.save()
        painter.setClipRect(rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, colour("surface"))
            painter.fillRect(rect, colour("selection", view.selection_strength))
            if index.column() == 0:
                painter.fillRect(rect.x(), rect.y(), 3, rect.height(), colour("accent"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colour("line", 0.7))
        text = view.laid_out(index.row(), index.column())
        spare = (rect.height() - text.height) // 2
        top = min(spare, PAD_Y + 2 * (not view.columns[index.column()].corpus))
        text.paint(painter, rect.x() + PAD_X, rect.y() + (top if view.wraps else spare))
        painter.restore()


class RowsView(QTableView):
    """`fetch` turns a page of keys into their cells. Without it, each key is its own cells."""

    moved = Signal(object)  # To another key; None if there is none.
    chosen = Signal(object)  # By a double click, or by Enter where no command takes it.
    header_clicked = Signal(int)
    selection_strength = 1.0

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        fetch: Fetch | None = None,
        *,
        multiple: bool = False,
        empty: str = "",
    ) -> None:
        super().__init__()
        self.empty = empty  # Shown while there are no rows.
        self.rows = RowsModel(columns, fetch)
        self._layouts: dict[tuple[int, int, int], LaidOut] = {}
        self._announced: Any = None
        self._widths: list[int] = []
        self._settling = False
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if multiple else modes.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(34)
        header = self.horizontalHeader()
        # With the table's own, it would ask of every selected row each time that it is painted.
        header.setSelectionModel(QItemSelectionModel(self.rows, header))
        header.setMinimumSectionSize(24)
        header.sectionClicked.connect(self.header_clicked)
        header.sectionResized.connect(self._lay_out_again)
        self.verticalScrollBar().valueChanged.connect(self._fit_in_view)
        self.doubleClicked.connect(lambda: self.chosen.emit(self.key()))
        theme.changed.connect(self._lay_out_again)
        self.set_columns(columns)

    def set_columns(self, columns: Sequence[Column]) -> None:
        self.rows.beginResetModel()
        self.columns = self.rows.columns = columns
        self.wraps = any(column.lines > 1 for column in columns)
        self._forget()
        self.rows.endResetModel()
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setHidden(not any(column.title for column in columns))
        for at, column in enumerate(columns):
            header.setSectionResizeMode(at, modes.Interactive if column.width else modes.Stretch)
            if column.width:
                # A translated title may be longer than the width that was meant for it.
                header.resizeSection(
                    at, max(column.width, header.sectionSizeHint(at) * bool(column.title))
                )
        self._keep_text_readable()

    def _keep_text_readable(self) -> None:
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        sharing = {
            at: max(column.least, _NARROWEST)
            for at, column in enumerate(self.columns)
            if not column.width
        }
        taken = sum(header.sectionSize(at) for at in range(len(self.columns)) if at not in sharing)
        cramped = taken > _NARROWEST and self.width() < taken + sum(sharing.values())
        for at, least in sharing.items():
            header.setSectionResizeMode(at, modes.Fixed if cramped else modes.Stretch)
            if cramped:
                header.resizeSection(at, least)

    @property
    def keys(self) -> Sequence[Any]:
        return self.rows.keys

    def set_keys(self, keys: Sequence[Any], row: int | None = None) -> None:
        """Show other rows. Unless `row` is given, stay on the present key, or else in its place."""
        key, before, top = self._announced, self.row(), self.verticalScrollBar().value()
        self._settling = True
        self.rows.beginResetModel()
        self.rows.keys = keys
        self._forget()
        self.rows.endResetModel()
        if row is None:
            near = range(max(0, before - 200), min(len(keys), before + 200))
            near_first = sorted(near, key=lambda at: abs(at - before))
            row = next((at for at in near_first if keys[at] == key), max(before, 0))
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)
        self._settling = False
        self.select_row(row)
        self._announce()

    def reload(self) -> None:
        """Fetch the same keys' cells again."""
        self._forget()
        self._lay_out_again()

    def _forget(self) -> None:
        self.rows.pages.clear()
        self._layouts.clear()

    def row(self) -> int:
        return self.currentIndex().row()

    def key(self) -> Any:
        return self.keys[self.row()] if 0 <= self.row() < len(self.keys) else None

    def selected_keys(self) -> list[Any]:
        selection = self.selectionModel().selection()
        spans = sorted((s.top(), s.bottom()) for s in map(selection.at, range(selection.count())))
        return [key for top, bottom in spans for key in self.keys[top : bottom + 1]]

    def select_row(self, row: int, centre: bool = False) -> None:
        if not len(self.keys):
            return
        row = max(0, min(row, len(self.keys) - 1))
        index, flags = self.rows.index(row, 0), QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)
        self._fit(range(row - 8, row + 8) if centre else range(row, row + 1))
        hints = QAbstractItemView.ScrollHint
        self.scrollTo(index, hints.PositionAtCenter if centre else hints.EnsureVisible)
        self._fit_in_view()
        self.scrollTo(index)  # The rows above it may have grown.

    def select_key(self, key: Any) -> bool:
        try:
            self.select_row(self.keys.index(key), centre=True)
        except ValueError:
            return False
        return True

    def step(self, by: int = 1) -> None:
        self.select_row(self.row() + by)

    def currentChanged(self, current: Index, previous: Index) -> None:
        if not self._settling:
            self._fit(range(current.row() - 1, current.row() + 2))
        super().currentChanged(current, previous)
        if not self._settling:
            self._announce()

    def _announce(self) -> None:
        if self.key() != self._announced:
            self._announced = self.key()
            self.moved.emit(self._announced)

    def laid_out(self, row: int, at: int) -> LaidOut:
        width = self.columnWidth(at) - 2 * PAD_X  # A hidden view may stretch it unannounced.
        if (row, at, width) not in self._layouts:
            if len(self._layouts) > 2000:
                self._layouts.clear()
            column = self.columns[at]
            font: QFont = text_font() if column.corpus else self.font()
            cell = self.rows.cell(row, at)
            self._layouts[row, at, width] = LaidOut(cell, font, width, column.lines, column.right)
        return self._layouts[row, at, width]

    def _fit(self, rows: range) -> None:
        if not self.isVisible():
            return
        for row in range(max(0, rows.start), min(len(self.keys), rows.stop)):
            height = max(self.laid_out(row, at).height for at in range(len(self.columns)))
            if self.rowHeight(row) != height + 2 * PAD_Y:
                self.setRowHeight(row, height + 2 * PAD_Y)

    def _fit_in_view(self) -> None:
        if self._settling or not self.isVisible():
            return
        top, room = self.verticalScrollBar().value(), self.viewport().height()
        if self.verticalScrollMode() == QAbstractItemView.ScrollMode.ScrollPerPixel:
            top = max(0, self.rowAt(0))
            room -= self.rowViewportPosition(top)
        # At the table's end, Qt fills the room that is left with the rows above.
        for row in chain(range(top, len(self.keys)), reversed(range(min(top, len(self.keys))))):
            if room <= 0:
                break
            self._fit(range(row, row + 1))
            room -= self.rowHeight(row)

    def _lay_out_again(self) -> None:
        self._layouts.clear()
        self._fit_in_view()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_text_readable()
        self._fit_in_view()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._lay_out_again()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's search would read every row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, flat = event.key(), Qt.Key
        if key in ENTER and self.key() is not None:
            event.setAccepted(not isinstance(self.window(), QDialog))  # For its main button.
            self.chosen.emit(self.key())
        elif key in (flat.Key_Home, flat.Key_End) and not event.modifiers():
            self.select_row(0 if key == flat.Key_Home else len(self.keys))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # A hidden header stretches its sections without saying so.
        widths = [self.columnWidth(at) for at in range(len(self.columns))]
        if widths != self._widths:
            self._widths = widths
            self._lay_out_again()
        super().paintEvent(event)
        if not len(self.keys) and self.empty:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self.empty)
