"""Telling the user: a passing message, or a bug's details."""

import platform
from collections.abc import Callable
from datetime import datetime
from traceback import format_exception

from PySide6 import __version__ as qt_version
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QWidget

from nahgui import __version__
from nahgui.errors import NotSaved
from nahgui.gui.widgets.basic import button, set_tone
from nahgui.gui.widgets.captions import local_time
from nahgui.gui.widgets.dialogs import Dialog, confirm, tell
from nahgui.i18n import _


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def say(self, text: str, tone: str = "") -> None:
        self.setText(text)
        set_tone(self, "bad" if tone == "bad" else "")
        self.ensurePolished()
        room = self.window().size()
        width = min(self.fontMetrics().horizontalAdvance(text) + 50, 720, room.width())
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 64, width, height)
        self.show()
        self.raise_()
        self._timer.start((6000 if tone == "bad" else 2000) + 45 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class BugDialog(Dialog):
    def __init__(self, parent: QWidget, traceback: str) -> None:
        versions = f"nahgui {__version__}, Python {platform.python_version()}, Qt {qt_version}"
        report = f"{versions}, {platform.platform()}\n\n{traceback}"
        self.details = QPlainTextEdit(report, readOnly=True)
        self.details.setAccessibleName(_("Details"))
        super().__init__(
            parent,
            _("Something went wrong"),
            (self.details, 1),
            text=_(
                "This is a fault in nahgui, not yours. Your decisions are saved and you can go "
                "on working. Please send these details to whoever maintains the program."
            ),
            size=(720, 440),
        )
        self.copy = button(_("Copy the details"), lambda: QApplication.clipboard().setText(report))
        self.buttons.insertWidget(0, self.copy)


def tell_failure(parent: QWidget, failure: BaseException | str) -> Dialog:
    """A text is the traceback of a job."""
    if isinstance(failure, NotSaved):
        return tell(parent, _("Not saved"), str(failure))
    text = failure if isinstance(failure, str) else "".join(format_exception(failure))
    dialog = BugDialog(parent, text)
    dialog.open()
    return dialog


def offer_backup(parent: QWidget, moment: datetime | None, restore: Callable[[], object]) -> Dialog:
    title = _("The project's database is damaged")
    if moment is None:
        return tell(parent, title, _("This project has no backup to restore."))
    text = _(
        "Its latest backup is from {moment}. Work done after that will be missing. "
        "The damaged file will be kept in the project's folder.",
        moment=local_time(moment.isoformat()),
    )
    return confirm(parent, title, text, _("Restore the backup"), restore)
