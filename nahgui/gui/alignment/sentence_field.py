"""The field in which one sentence is corrected or split, over its place in the table."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from nahgui.gui.widgets.tabbing import ENTER
from nahgui.i18n import _

_MOMENTARY = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason


class SentenceField(QPlainTextEdit):
    """Enter saves, Shift+Enter splits at the cursor, Escape gives up. Leaving it saves too."""

    finished = Signal(object)  # No text, the new text, or the two parts of a split.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tabChangesFocus=True)
        self.setProperty("role", "text")
        self.setAccessibleName(_("The sentence being corrected"))
        self._is_open = False
        self.hide()

    def open(self, text: str, place: QRect) -> None:
        self.setPlainText(text)
        self.setGeometry(place)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._is_open = True
        self.show()
        self.setFocus()

    def _finish(self, *parts: str) -> None:
        if self._is_open:
            self._is_open = False
            self.finished.emit(parts)

    def save(self) -> None:
        self._finish(self.toPlainText())

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if (
            is_override
            and isinstance(event, QKeyEvent)
            and event.key() in (*ENTER, Qt.Key.Key_Escape)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            cursor = self.textCursor()
            cursor.clearSelection()
            cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
            before = cursor.selectedText()
            self._finish(before, self.toPlainText()[len(before) :])
        else:
            self.save()
        event.accept()  # Keys that it has no use for must not move the table behind it.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _MOMENTARY:
            self.save()
