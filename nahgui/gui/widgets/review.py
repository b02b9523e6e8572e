"""The pattern of every review screen: progress above, queue left, evidence right, keys below."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QLayout,
    QLayoutItem,
    QPushButton,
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


class Flow(QLayout):
    """A row that wraps, as Spanish labels on a small screen need."""

    def __init__(self, spacing: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # By width: Qt asks hundreds of times in one layout.
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            bottoms = (place.bottom() + 1 for _item, place in self._places(width))
            self._heights[width] = max(bottoms, default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(1_000_000))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, tallest = [], 0, 0, 0
        for item in (item for item in self._items if not item.isEmpty()):
            size = item.sizeHint()
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self.spacing(), 0
            places.append((item, QRect(QPoint(x, y), size)))
            x, tallest = x + size.width() + self.spacing(), max(tallest, size.height())
        return places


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
    """Commands with their keys, in view and clickable. A property `keys` names a range."""

    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        flow = Flow(spacing=2)
        self.setLayout(flow)
        for action in actions:
            flow.addWidget(_key_button(action))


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
