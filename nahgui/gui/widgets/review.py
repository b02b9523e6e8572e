"""The pattern of every review screen: progress above, queue left, evidence right, keys below."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QLayout,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QStackedLayout,
    QWidget,
)

from nahgui.gui.page import NEXT, PREVIOUS, add_command
from nahgui.gui.widgets.basic import (
    STRETCH,
    Item,
    Meter,
    button,
    column,
    key_name,
    label,
    panel,
    row,
)
from nahgui.gui.widgets.rows import RowsView
from nahgui.i18n import _


def _key_button(action: QAction) -> QPushButton:
    widget = button(action, role="flat")
    widget.setText("")
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    key = label(action.property("keys") or key_name(action), "key")
    title = label(action.text().replace("&&", "&"))
    layout = row(*([key] if key.text() else []), title, spacing=6)
    layout.setContentsMargins(6, 4, 6, 4)
    widget.setLayout(layout)
    layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
    return widget


class KeyBar(QWidget):
    """Commands with their keys, in view and clickable. A property `keys` names a range.

    It wraps, as Spanish labels on a small screen need. It places its buttons itself, since a
    layout written in Python would hold Qt's layout items (see `tabbing`).
    """

    _GAP = 2

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._buttons = [_key_button(action) for action in actions]
        for widget in self._buttons:
            widget.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        x = y = bottom = 0
        for widget in self._buttons:
            layout = widget.layout()
            assert layout is not None
            widget.ensurePolished()
            size = layout.totalSizeHint()
            if x and x + size.width() > self.width():
                x, y = 0, bottom + self._GAP
            widget.setGeometry(QRect(QPoint(x, y), size))
            x, bottom = x + size.width() + self._GAP, max(bottom, y + size.height())
        self.setFixedHeight(bottom)


class ReviewPane(QWidget):
    """The queue keeps the focus; `empty` stands in for it all while there is nothing to review."""

    def __init__(
        self,
        queue: RowsView,
        evidence: QWidget,
        keys: Sequence[QAction],
        *,
        tools: Sequence[Item] = (),
        above_queue: Sequence[Item] = (),
        empty: QWidget | None = None,
        queue_width: int = 300,
    ) -> None:
        super().__init__()
        self.queue, self.meter, self._empty = queue, Meter(), empty
        self.meter.bar.setMaximumWidth(160)
        self.queue_side = panel(column(*above_queue, (queue, 1)))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self.queue_side)
        splitter.addWidget(evidence)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([queue_width, 1100 - queue_width])
        self._full = panel(column(row(self.meter, STRETCH, *tools), (splitter, 1), KeyBar(keys)))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._full)
        if empty:
            self._stack.addWidget(empty)
        self.setFocusProxy(queue)
        add_command(self._full, _("Next in the queue"), NEXT, lambda: queue.step(1))
        add_command(self._full, _("Previous in the queue"), PREVIOUS, lambda: queue.step(-1))

    def set_empty(self, is_empty: bool) -> None:
        shown = self._empty if is_empty and self._empty else self._full
        if shown is not self._stack.currentWidget():
            self._stack.setCurrentWidget(shown)
            self.setFocusProxy(self.queue if shown is self._full else shown)
            if self.isVisible():
                self.setFocus()
