"""An open project as the window sees it: its changes, its jobs and its messages."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from importlib import import_module
from operator import or_
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.project import Change, Project, Task, samples
from nahgui.project.folder import back_up_if_due
from nahgui.project.layers import Layer
from nahgui.project.tasks import TaskJob

_POLL_MS = 25


def _load_areas() -> None:
    """Import each area's code while the user looks at the first screen."""
    for area in ("overview", "transfer", "experiments"):
        import_module(f"nahgui.project.{area}")


@dataclass
class _Watch:
    lane: str
    done: Callable[[Any], object] | None
    data: Callable[[Any], object] | None
    quiet: bool
    redoable: object  # What could be redone when the user asked for the job.
    delivered: int = 0


class Session(QObject):
    changed = Signal(object)  # A Change. A new spelling layer counts as the table "layer".
    jobs_changed = Signal()
    job_finished = Signal(object)  # A TaskJob, however it ended.
    notified = Signal(str, str)  # Text and tone.
    failed = Signal(object)  # A UserError, or the traceback of a job that crashed.
    travelled = Signal(str, object)
    _was_read = Signal(object, object)

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project = project
        self.layer: Layer = "original"
        self.jobs: list[TaskJob] = []
        self._watches: dict[TaskJob, _Watch] = {}
        self._proposing: TaskJob | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._backup_timer = QTimer(self, interval=60_000)
        self._backup_timer.timeout.connect(self._back_up)
        self._reader, self._copier = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._loading = self._reader.submit(_load_areas)
        self._readings: dict[Callable[[Any], object], object] = {}
        self._was_read.connect(self._deliver_reading, Qt.ConnectionType.QueuedConnection)
        project.listeners.append(self.changed.emit)
        project.before_write = self._wait_for_writer

    def await_code(self) -> None:
        """Two threads that import one package at once can each meet it half made."""
        self._loading.result()

    def begin(self) -> None:
        """Start what an open project does by itself."""
        self._backup_timer.start()
        if task := samples.filling(self.project):
            self.run(task, lambda _nothing: self._propose(), quiet=True)
        elif self.project.remembered("proposals_due"):
            self._propose()

    def _propose(self) -> None:
        """One job after another, so that closing the window loses only the one under way."""
        self.read(samples.next_proposal, self._start_proposing)

    def _start_proposing(self, task: Task[Any] | None) -> None:
        if task:
            self._proposing = self.run(task, quiet=True)

    def _back_up(self) -> None:
        # SQLite copies without holding the interpreter, so a thread is enough.
        self._copier.submit(self.attempt, back_up_if_due, self.project.folder)

    def retranslate(self) -> None:
        del self.project.profiles  # They carry the languages' names.

    def has_work_to_lose(self) -> bool:
        return any(job.cancellable and not watch.quiet for job, watch in self._watches.items())

    def close(self) -> None:
        self._timer.stop()
        self._backup_timer.stop()
        self._readings.clear()
        self.await_code()
        for thread in (self._reader, self._copier):
            thread.shutdown(cancel_futures=True)
        self._wait_for_writer()
        for job in self._watches:
            job.kill()
            job.clean_up()
        self._watches.clear()
        self.project.close()

    def set_layer(self, layer: Layer) -> None:
        self.layer = layer
        self.changed.emit(Change({"layer"}))

    def notify(self, text: str, tone: str = "") -> None:
        """A passing message at the foot of the window."""
        self.notified.emit(text, tone)

    def go(self, workspace: str, **target: Any) -> None:
        """Show a workspace, and pass the target to its `reveal`."""
        self.travelled.emit(workspace, target)

    def attempt(self, action: Callable[..., Any], *arguments: Any) -> Any:
        """Call it, and tell the user of their mistake instead of raising it."""
        try:
            return action(*arguments)
        except (UserError, OSError) as error:
            self.failed.emit(error)
            return None

    def read(self, query: Callable[[Project], Any], done: Callable[[Any], object]) -> None:
        """Run a slow query in a thread. Only the latest one for each `done` is delivered.

        The thread has a connection of its own, so return plain data, not lazy keys.
        """
        folder, ticket = self.project.folder, object()
        self._readings[done] = ticket

        def work() -> Any:
            if self._readings.get(done) is not ticket:
                return None
            with Project.open(folder, read_only=True) as project:
                return query(project)

        future = self._reader.submit(work)
        future.add_done_callback(lambda _future: self._was_read.emit((done, ticket), future))

    def _deliver_reading(self, reading: Any, future: Any) -> None:
        done, ticket = reading
        if self._readings.get(done) is ticket:
            del self._readings[done]
            self.attempt(lambda: done(future.result()))

    def run(
        self,
        task: Task[Any],
        done: Callable[[Any], object] | None = None,
        *,
        data: Callable[[Any], object] | None = None,
        lane: str = "",
        supersede: bool = False,
        quiet: bool = False,
    ) -> TaskJob:
        """Run a task in a child process. `done` gets its result, and `data` its live data.

        Jobs of one lane, by default of one title, take turns; `supersede` cancels those ahead.
        A quiet job leaves the tray without a word when it succeeds.
        """
        job, lane = TaskJob(self.project, task), lane or task.title
        for earlier, watch in self._watches.items():
            if supersede and watch.lane == lane:
                watch.quiet = True
                earlier.cancel()
        self._watches[job] = _Watch(lane, done, data, quiet, self.project.history.to_redo())
        self.jobs.append(job)
        self._timer.start()
        self.jobs_changed.emit()
        return job

    def busy(self, lane: str | None = None) -> bool:
        """Whether a job of that lane is unfinished or, with none named, any job or reading."""
        if lane is None:
            return bool(self._watches or self._readings)
        return any(watch.lane == lane for watch in self._watches.values())

    def holds_back(self, job: TaskJob) -> bool:
        """A job that saved now could put out of reach what the user has undone since it began."""
        watch = self._watches.get(job)
        if watch is None or watch.quiet or job.state != "ready" or self._writer():
            return False
        return self.project.history.to_redo() not in (None, watch.redoable)

    def release(self, job: TaskJob) -> None:
        self._watches[job].redoable = self.project.history.to_redo()

    def _writer(self) -> TaskJob | None:
        return next((job for job in self._watches if job.state == "writing"), None)

    def _wait_for_writer(self) -> None:
        """Keep painting, and keep the user's keys for later, while a job stores its result."""
        if (job := self._writer()) is None:
            return
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        self._timer.blockSignals(True)
        try:
            while not job.finished:
                time.sleep(0.002)
                job.poll()
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        finally:
            self._timer.blockSignals(False)
            QApplication.restoreOverrideCursor()

    def _poll(self) -> None:
        lanes: set[str] = set()
        for job, watch in list(self._watches.items()):
            if job.state == "queued" and watch.lane not in lanes:
                job.start()
            lanes.add(watch.lane)
            job.poll()
            if job.state == "ready" and not self._writer() and not self.holds_back(job):
                job.let_write()
            fresh, watch.delivered = job.data[watch.delivered :], len(job.data)
            if watch.data:
                for datum in fresh:
                    watch.data(datum)
            if job.finished and job in self._watches:
                del self._watches[job]
                self._conclude(job, watch)
        if not self._watches:
            self._timer.stop()
        self.jobs_changed.emit()

    def _conclude(self, job: TaskJob, watch: _Watch) -> None:
        job.clean_up()
        if watch.quiet and job.state in ("done", "cancelled"):
            self.jobs.remove(job)
        if job.state == "done":
            result, changes = job.result
            job.result = None
            if changes:
                self.changed.emit(reduce(or_, changes))
            if not watch.quiet:
                self.notify(_("Finished: {job}", job=job.title))
            if watch.done:
                self.attempt(watch.done, result)
        elif job.state != "cancelled":
            # It may have died between storing its result and saying so.
            self.changed.emit(Change(everything=True))
            self.failed.emit(UserError(job.result) if job.state == "refused" else job.result)
        self.job_finished.emit(job)
        if job is self._proposing:
            samples.take_next_proposal(self.project)
            self._propose()
