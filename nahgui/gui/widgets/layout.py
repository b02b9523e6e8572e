"""Arranging widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from nahgui.i18n import _

STRETCH = None
# A widget or layout, one of them with its stretch factor, a gap in pixels, or STRETCH.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)


def row(*items: Item, spacing: int = 8) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, items, spacing)
    return layout


def column(*items: Item, spacing: int = 8) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, items, spacing)
    return layout


def panel(layout: QLayout, role: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(*items: Item, margin: int = 14) -> QFrame:
    return panel(column(*items), "card", margin)


def scrolling(widget: QWidget) -> QScrollArea:
    """Tab stops at it while there is something to scroll."""
    area, policies = QScrollArea(widgetResizable=True), Qt.FocusPolicy
    area.setAccessibleName(_("Scrolling area"))
    area.setFocusPolicy(policies.NoFocus)
    area.verticalScrollBar().rangeChanged.connect(
        lambda _least, most: area.setFocusPolicy(policies.TabFocus if most else policies.NoFocus)
    )
    area.setWidget(widget)
    return area


def splitter(*parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Parts with their first sizes, and handles between them."""
    way = Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal
    widget = QSplitter(way, childrenCollapsible=False, handleWidth=10)
    for part, _size in parts:
        widget.addWidget(part)
    widget.setSizes([size for _part, size in parts])
    return widget


class Faces(QStackedWidget):
    """One of several screens, such as an empty and a full one. The keys follow the one shown."""

    def __init__(self, *faces: QWidget) -> None:
        super().__init__()
        for face in faces:
            self.addWidget(face)
        self.setFocusProxy(faces[0])

    def turn_to(self, face: QWidget) -> None:
        if face is not self.currentWidget():
            self.setCurrentWidget(face)
            self.setFocusProxy(face)
            if self.isVisible():
                self.setFocus()


def focused_on(control: QWidget, layout: QLayout) -> QFrame:
    """A panel that gives the keys to one of its controls."""
    frame = panel(layout)
    frame.setFocusProxy(control)
    return frame
