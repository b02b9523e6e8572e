"""A dialog's own slow work, which ends when the dialog does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QDialog

from nahgui.gui.session import Session
from nahgui.project import Project
from nahgui.project.tasks import TaskJob


class Apart:
    def __init__(self, dialog: QDialog, session: Session) -> None:
        self._session, self._open = session, True
        self._jobs: list[TaskJob] = []
        dialog.finished.connect(self._end)

    def run(
        self, work: Callable[[Project], Any], done: Callable[[Any], object], heavy: bool, title: str
    ) -> None:
        def deliver(result: Any) -> None:
            if self._open:
                done(result)

        if job := self._session.consult(title, work, deliver, heavy):
            self._jobs.append(job)

    def cancel(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def _end(self) -> None:
        self._open = False
        self.cancel()
