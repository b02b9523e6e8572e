"""Tab goes through a window in reading order.

Qt's own order is that of creation, and it jumps from a page to the page's focus proxy, past every
control that comes before it.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_BY_TAB = Qt.FocusPolicy.TabFocus


def usable(widget: QWidget | None) -> bool:
    return widget is not None and widget.isVisible() and widget.isEnabled()


def _has_focus(part: QWidget) -> bool:
    focus = part.window().focusWidget()
    return focus is not None and (focus is part or part.isAncestorOf(focus))


def _laid_out(layout: QLayout | None, widgets: list[QWidget]) -> Iterator[QWidget]:
    # Never `itemAt`: PySide is not told when Qt frees an item, and crashes once its address is
    # used again.
    if layout is not None:
        inner = [child for child in layout.children() if isinstance(child, QLayout)]
        parts: dict[int, QWidget | QLayout] = {layout.indexOf(part): part for part in widgets}
        parts |= {layout.indexOf(part): part for part in inner}
        for part in (parts[at] for at in sorted(parts) if at >= 0):
            yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    children.sort(key=lambda child: (child.y(), child.x()))
    for child in dict.fromkeys([*_laid_out(widget.layout(), children), *children]):
        # The focus may be in a part that has just been hidden.
        if not child.isWindow() and (child.isVisible() or _has_focus(child)):
            yield child
            yield from _in_reading_order(child)


def step_focus(window: QWidget, forward: bool) -> bool:
    """Give the focus to the next or the previous control, and say whether there was one."""
    widgets = list(_in_reading_order(window))[:: 1 if forward else -1]
    focus = window.focusWidget()
    after = widgets.index(focus) + 1 if focus in widgets else 0
    for widget in widgets[after:] + widgets[:after]:
        if usable(widget) and widget.focusPolicy() & _BY_TAB and not widget.focusProxy():
            reasons = Qt.FocusReason
            widget.setFocus(reasons.TabFocusReason if forward else reasons.BacktabFocusReason)
            return True
    return False


def press_focused_button(window: QWidget, event: QKeyEvent) -> bool:
    """Enter presses the button that has the focus, where Qt would press the default one."""
    focus = window.focusWidget()
    if event.key() not in ENTER or not isinstance(focus, QPushButton):
        return False
    focus.click()
    return True
