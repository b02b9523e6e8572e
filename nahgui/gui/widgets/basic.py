"""Small building blocks, in the window's look. The user's text is always plain text in them."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from nahgui.gui import theme
from nahgui.gui.widgets.layout import STRETCH, column, row
from nahgui.gui.widgets.tabbing import ENTER
from nahgui.i18n import _

_WIDEST_LIST = 700
_LONGEST_LINE = 400  # Characters: more than a screen is wide.
_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def label(text: str = "", role: str = "", tone: str = "", wrap: bool = False) -> QLabel:
    """Roles: title, heading, strong, caption, muted, figure, text, word, badge, banner, key."""
    widget = QLabel(wordWrap=wrap)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setProperty("tone", tone)
    return widget


class ElidedLabel(QLabel):
    """One muted line that takes the room that is left. If it is cut, its tooltip has it all."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(text[:_LONGEST_LINE])
        self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def set_tone(widget: QWidget, tone: str) -> None:
    """Tones: accent, good, warn, bad, muted, or none."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Qt guesses at rich text in tooltips, so give it some that shows `text` as it is."""
    return f"<div style='white-space: pre-wrap'>{html.escape(text)}</div>" if text else ""


def key_name(action: QAction) -> str:
    keys = action.shortcut()
    name = keys.toString(QKeySequence.SequenceFormat.NativeText)
    if arrow := _ARROWS.get(keys.toString().rpartition("+")[2]):
        return re.sub(r"\w+$", arrow, name)
    return name.replace("Return", "Enter").replace("Retorno", "Enter").replace("Control", "Ctrl")


def button(
    text: str | QAction, run: Callable[[], object] | None = None, role: str = "", icon: str = ""
) -> QPushButton:
    """A button for a function or a command. Roles: primary and flat."""
    widget = QPushButton(text.text() if isinstance(text, QAction) else text.replace("&", "&&"))
    widget.setProperty("role", role)
    widget.setAccessibleName(widget.text())
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the queue.
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if icon:
        widget.setIcon(theme.icon(icon, "on_accent" if role == "primary" else "muted"))
        widget.setIconSize(QSize(18, 18))
    if isinstance(text, QAction):
        widget.setToolTip(tooltip(f"{text.text()}  {key_name(text)}".strip()))
        widget.setEnabled(text.isEnabled())
        text.enabledChanged.connect(widget.setEnabled)
        run = text.trigger
    if run is not None:
        widget.clicked.connect(lambda: run())
    return widget


def menu_button(text: str, actions: list[QAction], role: str = "") -> QPushButton:
    """Less common commands, behind one button."""
    widget = button(f"{text}  ▾", role=role)
    menu = QMenu(widget)
    menu.addActions(actions)
    widget.setMenu(menu)
    return widget


def text_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    """A line of corpus text."""
    widget = QLineEdit(text, placeholderText=hint)
    widget.setProperty("role", "text")
    widget.setAccessibleName(name)
    return widget


def number(name: str, value: int, least: int, most: int, suffix: str = "") -> QSpinBox:
    widget = QSpinBox(minimum=least, maximum=most, suffix=suffix)
    widget.setValue(value)
    widget.setAccessibleName(name)
    return widget


class Choice(QComboBox):
    """One of several values. `chosen` fires only when the user picks."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str] | None = None, value: Any = None):
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaximumWidth(420)
        self.setMaxVisibleItems(18)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._values: list[Any] = []
        self.set_options(options or {})
        self.set_value(value)
        self.activated.connect(lambda: self.chosen.emit(self.value()))

    def set_options(self, options: Mapping[Any, str]) -> None:
        """Values and their titles. The present value stays if it is among them."""
        value, titles = self.value(), [self.itemText(at) for at in range(self.count())]
        if (self._values, titles) != (list(options), list(options.values())):
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
            self.set_value(value)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: Any) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def turn(self) -> None:
        """Pick the next value, as the user would."""
        if self.count():
            self.setCurrentIndex((self.currentIndex() + 1) % self.count())
            self.chosen.emit(self.value())

    def showPopup(self) -> None:
        """The list shows its titles whole, however narrow the box has had to become."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, _WIDEST_LIST))
        super().showPopup()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(QSize(110, 1000))


class SearchField(QLineEdit):
    """`searched` follows the typing after a pause; Down goes on to `results`.

    So does Escape, except in a dialog, which it closes.
    """

    searched = Signal(str)

    def __init__(self, hint: str, results: QWidget | None = None) -> None:
        super().__init__(placeholderText=hint, clearButtonEnabled=True)
        self.results = results
        self.setAccessibleName(hint)
        self.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._search)
        self.textChanged.connect(lambda: self._pause.start())
        self.returnPressed.connect(self._search)

    def _search(self) -> None:
        self._pause.stop()
        self.searched.emit(self.text())

    def show_text(self, text: str) -> None:
        """Without searching. Blocking the signals would leave the clear button as it was."""
        self.setText(text)
        self._pause.stop()

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        # Enter searches here; it must not reach the page's command that confirms.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in ENTER)
            return event.isAccepted() or super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        closes = event.key() == Qt.Key.Key_Escape and isinstance(self.window(), QDialog)
        if self.results and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Escape) and not closes:
            if self._pause.isActive():
                self._search()
            self.results.setFocus()
        else:
            super().keyPressEvent(event)


class Meter(QWidget):
    """A count such as "412 of 500 reviewed", with its bar."""

    def __init__(self) -> None:
        super().__init__()
        self.caption = label(role="muted")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setMinimumWidth(60)
        self.setLayout(row(self.caption, (self.bar, 1), spacing=10))

    def show_progress(self, done: int, total: int, text: str = "") -> None:
        text = text or _("{done} of {total} reviewed", done=f"{done:,}", total=f"{total:,}")
        self.caption.setText(text)
        self.bar.setAccessibleName(text)
        self.bar.setValue(round(1000 * done / total) if total else 0)


class EmptyState(QWidget):
    """An empty screen says what to do next, and has the buttons for it."""

    def __init__(self, icon: str, title: str, text: str, *buttons: QWidget) -> None:
        super().__init__()
        picture = label()
        picture.setPixmap(theme.icon(icon, "faint").pixmap(QSize(48, 48)))
        self.title, self.text = label(title, "title"), label(text, "muted", wrap=True)
        self.text.setFixedWidth(460)
        for part in (picture, self.title, self.text):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        centred = row(STRETCH, self.text, STRETCH), 8, row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(STRETCH, picture, self.title, *centred, 40, STRETCH))
        if buttons:
            self.setFocusProxy(buttons[0])
