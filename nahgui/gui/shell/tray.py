"""The job tray: progress, time left, log and Cancel."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QProgressBar, QWidget

from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import button, label, set_tone, tooltip
from nahgui.gui.widgets.layout import STRETCH, column, panel, row, scrolling
from nahgui.i18n import N_, _
from nahgui.project.tasks import TaskJob

_STATES = {
    "queued": (N_("Waiting its turn"), "muted"),
    "running": (N_("Working…"), "muted"),
    "ready": (N_("Saving…"), "muted"),
    "writing": (N_("Saving…"), "muted"),
    "done": (N_("✓ Finished"), "good"),
    "cancelled": (N_("Cancelled. Nothing was changed."), "muted"),
    "refused": (N_("✕ Stopped. Nothing was changed."), "bad"),
    "crashed": (N_("✕ Stopped. Nothing was changed."), "bad"),
}
_WAITS = {
    "redo": N_("Ready. It waits so that you can still redo."),
    "pause": N_("Ready. It saves when you pause."),
}


def _status(session: Session, job: TaskJob) -> str:
    if reason := session.jobs.waits_for(job):
        return _(_WAITS[reason])
    seconds = job.seconds_left()
    if seconds is None:
        return _(_STATES[job.state][0])
    if seconds < 90:
        return _("About {n} s left", n=5 * (int(seconds) // 5 + 1))
    return _("About {n} min left", n=round(seconds / 60))


class JobRow(QWidget):
    def __init__(self, session: Session, job: TaskJob) -> None:
        super().__init__()
        self.job, self._session = job, session
        self.status = label(role="muted", wrap=True)
        self.release = button(_("Save now"), lambda: session.jobs.insist(job), "flat")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(job.title)
        self.log = QPlainTextEdit(readOnly=True)
        self.log.hide()
        self.log.setAccessibleName(_("Log"))
        self.log.setFixedHeight(130)
        self._logged = 0
        show_log = button(_("Log"), lambda: self.log.setVisible(self.log.isHidden()), "flat")
        self.cancel = button(_("Cancel"), job.cancel, "flat")
        buttons = row((self.status, 1), self.release, show_log, self.cancel, spacing=0)
        self.setLayout(column(label(job.title, wrap=True), self.bar, buttons, self.log, spacing=4))

    def refresh(self) -> None:
        job = self.job
        self.status.setText(_status(self._session, job))
        self.release.setVisible(bool(self._session.jobs.waits_for(job)))
        set_tone(self.status, _STATES[job.state][1])
        self.bar.setVisible(not job.finished)
        self.bar.setValue(round(1000 * job.fraction))
        self.cancel.setVisible(job.cancellable)
        lines = job.log + [job.result] * (job.state in ("refused", "crashed"))
        for line in lines[self._logged :]:
            self.log.appendPlainText(line)
        self._logged = len(lines)


class Tray(QFrame):
    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.rows: dict[TaskJob, JobRow] = {}
        self.setProperty("role", "popup")
        self._nothing = label(
            _("Long work runs here while you go on reviewing."), "muted", wrap=True
        )
        self._list = column(self._nothing, STRETCH, spacing=14)
        close = button("", self.toggle, "flat", "close")
        self.setFocusProxy(close)
        close.setAccessibleName(_("Close"))
        clear = button(_("Clear finished"), session.jobs.clear_finished, "flat")
        heading = row(label(_("Jobs"), "heading"), STRETCH, clear, close, spacing=0)
        layout = column(heading, (scrolling(panel(self._list)), 1))
        layout.setContentsMargins(14, 10, 10, 12)
        self.setLayout(layout)
        session.jobs.changed.connect(self.refresh)

    def toggle(self) -> None:
        self.setVisible(self.isHidden())
        self.raise_()
        self.refresh()
        if self.isHidden():
            self.closed.emit()
        else:
            self.setFocus()

    def refresh(self) -> None:
        if self.isHidden():
            return
        jobs = self._session.jobs.listed
        for job in set(self.rows) - set(jobs):
            self._list.removeWidget(self.rows[job])
            self.rows.pop(job).deleteLater()
        # Unfinished jobs in the order of their turns, then the others, the latest first.
        order = [j for j in jobs if not j.finished] + [j for j in reversed(jobs) if j.finished]
        for place, job in enumerate(order):
            if job not in self.rows:
                self.rows[job] = JobRow(self._session, job)
            if self._list.indexOf(self.rows[job]) != place:
                self._list.removeWidget(self.rows[job])
                self._list.insertWidget(place, self.rows[job])
                self.rows[job].show()
            self.rows[job].refresh()
        self._nothing.setVisible(not jobs)


class JobSummary(QWidget):
    """The foremost job, always in view in the sidebar."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title, self.status = label(role="caption", wrap=True), label(role="muted", wrap=True)
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(_("Jobs"))
        layout = column(self.title, self.bar, self.status, spacing=4)
        layout.setContentsMargins(10, 0, 10, 8)
        self.setLayout(layout)
        self.hide()
        session.jobs.changed.connect(self.refresh)

    def refresh(self) -> None:
        active = [job for job in self._session.jobs.listed if not job.finished]
        self.setVisible(bool(active))
        if active:
            self.title.setText(active[0].title + f"  +{len(active) - 1}" * (len(active) > 1))
            self.status.setText(_status(self._session, active[0]))
            self.bar.setValue(round(1000 * active[0].fraction))
            self.setToolTip(tooltip(f"{self.title.text()}\n{self.status.text()}"))
