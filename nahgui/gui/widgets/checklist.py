"""A preview whose rows can be left out one by one."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Fetch, Row
from nahgui.i18n import _


class Checklist(RowsView):
    """Space, a double click or a click on its box ticks or unticks a row."""

    toggled = Signal()

    def __init__(self, name: str, columns: Sequence[Column], fetch: Fetch) -> None:
        boxed, nothing = [Column(width=34), *columns], _("Nothing would change.")
        super().__init__(name, boxed, self._with_boxes, multiple=True, empty=nothing)
        self._fetch = fetch
        self.left_out: set[Any] = set()
        self.clicked.connect(lambda index: None if index.column() else self.toggle())
        self.doubleClicked.connect(lambda index: self.toggle() if index.column() else None)

    def show_rows(self, keys: Sequence[Any], left_out: Iterable[Any] = ()) -> None:
        self.left_out = set(left_out)
        self.set_keys(keys, 0)

    def ticked(self) -> list[Any]:
        return [key for key in self.keys if key not in self.left_out]

    def toggle(self) -> None:
        chosen, out = set(self.selected_keys()), self.left_out
        self.left_out = out | chosen if out.isdisjoint(chosen) else out - chosen
        self.reload()
        self.toggled.emit()

    def _with_boxes(self, keys: list[Any]) -> dict[Any, Row]:
        boxes = Cell("☑", tone="accent"), Cell("☐", tone="muted")
        return {key: (boxes[key in self.left_out], *row) for key, row in self._fetch(keys).items()}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggle()
        else:
            super().keyPressEvent(event)
