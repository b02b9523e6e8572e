"""A dialog's own slow work, which ends when the dialog does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QDialog

from nahgui.gui.session import Session
from nahgui.project import Project, Task
from nahgui.project.tasks import TaskJob


class Apart:
    def __init__(self, dialog: QDialog, session: Session) -> None:
        self._session, self._open = session, True
        self._jobs: list[TaskJob] = []
        dialog.finished.connect(self._end)

    def run(
        self, work: Callable[[Project], Any], done: Callable[[Any], object], heavy: bool, title: str
    ) -> None:
        """A thread starts at once, but heavy work there would stall the window."""

        def deliver(result: Any) -> None:
            if self._open:
                done(result)

        if heavy:
            self._jobs.append(self._session.run(Task.of_query(title, work), deliver, quiet=True))
        else:
            self._session.read(work, deliver)

    def cancel(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def _end(self) -> None:
        self._open = False
        self.cancel()
