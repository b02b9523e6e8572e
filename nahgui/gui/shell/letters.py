"""Letters that keyboards lack: a long vowel's macron, and the saltillo."""

import unicodedata

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

MACRON, SALTILLO = "\N{COMBINING MACRON}", "\N{MODIFIER LETTER APOSTROPHE}"
MACRON_KEY, SALTILLO_KEY = Qt.Key.Key_F7, Qt.Key.Key_F8
# On Linux a field would take these from the window, and Ctrl+K would erase the rest of its line.
_WINDOW_KEYS = "Ctrl+E", "Ctrl+K"


def takes_text(widget: QObject | None) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit | QTextEdit) and not widget.isReadOnly()


def _commit(field: QWidget, text: str, replaced: int = 0) -> None:
    event = QInputMethodEvent()
    event.setCommitString(text, -replaced, replaced)
    QApplication.sendEvent(field, event)


def type_saltillo() -> None:
    if (field := QApplication.focusWidget()) and takes_text(field):
        _commit(field, SALTILLO)


def toggle_macron() -> None:
    """Put a macron on the letter before the cursor, or take it off."""
    field = QApplication.focusWidget()
    if field is None or not takes_text(field):
        return
    text = field.inputMethodQuery(Qt.InputMethodQuery.ImSurroundingText)
    cursor = field.inputMethodQuery(Qt.InputMethodQuery.ImCursorPosition)
    letter = text.encode("utf-16-le")[: 2 * cursor][-2:].decode("utf-16-le", "ignore")
    if letter.isalpha():
        parts = unicodedata.normalize("NFD", letter)
        toggled = parts.replace(MACRON, "") if MACRON in parts else parts + MACRON
        _commit(field, unicodedata.normalize("NFC", toggled), replaced=1)


class LetterKeys(QObject):
    """Gives the two keys to whichever text field has the focus, in any dialog."""

    def follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and takes_text(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if QKeySequence(event.keyCombination()).toString() in _WINDOW_KEYS:
            event.ignore()
            return True
        if event.type() == QEvent.Type.KeyPress:
            typed = {MACRON_KEY: toggle_macron, SALTILLO_KEY: type_saltillo}
            if action := next((run for key, run in typed.items() if key == event.key()), None):
                action()
                return True
        return False
