"""Waiting for background work, and handing its result to whoever still waits."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEventLoop, QObject, Qt
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

_UNNOTICED_SECONDS = 0.05


def keep_painting(until: Callable[[], bool]) -> None:
    """Wait, and keep the user's keys for afterwards."""
    noticed = time.monotonic() + _UNNOTICED_SECONDS
    while time.monotonic() < noticed:
        if until():
            return
        time.sleep(0.001)
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        while not until():
            time.sleep(0.002)
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        QApplication.restoreOverrideCursor()


def is_awaited(done: Callable[..., object]) -> bool:
    """False for a widget's callback once it is gone: a dialog closes, a new language renews all."""
    owners = done.args if isinstance(done, partial) else ()
    method = done.func if isinstance(done, partial) else done
    owners = (*owners, getattr(method, "__self__", None))
    return all(isValid(owner) for owner in owners if isinstance(owner, QObject))
