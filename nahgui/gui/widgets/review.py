"""The pattern of every review screen: progress above, queue left, evidence right, keys below."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QLayout,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from nahgui.gui.page import NEXT, PREVIOUS, add_command
from nahgui.gui.widgets.basic import Meter, button, key_name, label
from nahgui.gui.widgets.layout import STRETCH, Faces, Item, column, focused_on, panel, row, splitter
from nahgui.gui.widgets.rows import RowsView
from nahgui.i18n import _


def range_of_keys(owner: QWidget, title: str, keys: str, clicked: QAction) -> QAction:
    """One entry of a key bar for several commands, such as 1–9."""
    action = QAction(title, owner)
    action.setProperty("keys", keys)
    action.triggered.connect(clicked.trigger)
    return action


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
    """Commands with their keys, in view and clickable.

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


class ReviewPane(Faces):
    """The keys stay with the queue, or with `focus`. `empty` shows while there is no work."""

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
        focus: QWidget | None = None,
    ) -> None:
        self.queue, self.meter, self._empty = queue, Meter(), empty
        self.meter.bar.setMaximumWidth(160)
        queue_side = panel(column(*above_queue, (queue, 1)))
        parts = splitter((queue_side, queue_width), (evidence, 1100 - queue_width))
        parts.setStretchFactor(1, 1)
        top = row(self.meter, STRETCH, *tools)
        self._full = focused_on(focus or queue, column(top, (parts, 1), KeyBar(keys)))
        super().__init__(self._full, *[empty] if empty else [])
        add_command(self._full, _("Next in the queue"), NEXT, lambda: queue.step(1))
        add_command(self._full, _("Previous in the queue"), PREVIOUS, lambda: queue.step(-1))

    def set_empty(self, is_empty: bool) -> None:
        self.turn_to(self._empty if is_empty and self._empty else self._full)
