"""The window's jobs: when each may start, and when it may store its result."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from PySide6.QtCore import QObject, QTimer, Signal

from nahgui.gui.background.waiting import keep_painting
from nahgui.jobs import Workers
from nahgui.project import Project, Task
from nahgui.project.tasks import TaskJob

POLL_MS = 25
_URGENT_MS = 4  # While a job has yet to start, or holds the turn to write.
_PAUSE_SECONDS = 2.0  # Without an edit, before a job that gave way tries again.
_LONG_LOCK_SECONDS = 0.25


@dataclass
class Order:
    """What was asked of a job besides its task."""

    lane: str  # Jobs of one lane take turns.
    done: Callable[[Any], object] | None = None
    quiet: bool = False  # It leaves the tray without a word when it succeeds.
    redoable: object = None  # What could be redone when the user asked for the job.
    gave_way: bool = False
    insists: bool = False  # It is the user's own edit, or they want it stored now.


class Jobs(QObject):
    changed = Signal()
    ended = Signal(object, object)  # A TaskJob, however it ended, and its Order.

    def __init__(
        self, project: Project, without_readers: Callable[[], AbstractContextManager[object]]
    ) -> None:
        super().__init__()
        self.listed: list[TaskJob] = []
        self.workers = Workers()
        self._project, self._without_readers = project, without_readers
        self._orders: dict[TaskJob, Order] = {}
        self._turn = ExitStack()  # Open while a job writes.
        self._edited = self._readable = 0.0  # The last moment of each.
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    def start(self, task: Task[Any], order: Order, supersede: bool) -> TaskJob:
        for earlier, its in self._orders.items():
            if supersede and its.lane == order.lane:
                its.quiet = True
                earlier.cancel()
        job, order.redoable = TaskJob(self._project, task), self._project.history.to_redo()
        order.insists = task.is_edit
        self._orders[job] = order
        self.listed.append(job)
        self._timer.start(_URGENT_MS)
        self.changed.emit()
        return job

    def busy(self, lane: str | None = None) -> bool:
        return any(lane in (None, order.lane) for order in self._orders.values())

    def have_work_to_lose(self) -> bool:
        return any(job.cancellable and not order.quiet for job, order in self._orders.items())

    def waits_for(self, job: TaskJob) -> Literal["redo", "pause"] | None:
        """Why a job that is ready does not store its result."""
        order = self._orders.get(job)
        if order is None or order.insists or job.state != "ready" or self._writer():
            return None
        # A new step would put out of reach what the user has undone since the job began.
        if not job.task.derives and self._project.history.to_redo() not in (None, order.redoable):
            return "redo"
        busy_user = time.monotonic() < self._edited + _PAUSE_SECONDS
        return "pause" if order.gave_way and busy_user else None

    def insist(self, job: TaskJob) -> None:
        self._orders[job].insists = True

    def clear_finished(self) -> None:
        self.listed[:] = [job for job in self.listed if not job.finished]
        self.changed.emit()

    def finish_edits(self) -> None:
        """The user's own edits keep their order, also those that are large enough to be jobs."""
        edits = [job for job in self._orders if job.task.is_edit]
        if not all(job.finished for job in edits):
            self._recall_writer()
            self._wait(lambda: all(job.finished for job in edits))

    @contextmanager
    def out_of_the_way(self) -> Iterator[None]:
        """No job writes meanwhile. One that has begun to takes it back, and tries again later."""
        self.finish_edits()
        self._recall_writer()
        yield
        self._edited = time.monotonic()

    def close(self) -> None:
        self._timer.stop()
        self.workers.close()  # First, so that none is started in place of those that end.
        for job in self._orders:
            job.cancel()
        self._recall_writer()
        for job in self._orders:
            job.kill()
            job.clean_up()
        self._orders.clear()
        self.workers.close()

    def _writer(self) -> TaskJob | None:
        return next((job for job in self._orders if job.state == "writing"), None)

    def _recall_writer(self) -> None:
        if writer := self._writer():
            if not self._orders[writer].insists:
                self._orders[writer].gave_way = True
                writer.recall()
            self._wait(lambda: writer.state != "writing", only=writer)

    def _wait(self, until: Callable[[], bool], only: TaskJob | None = None) -> None:
        """Results are handed over afterwards, not in the middle of the caller's work."""

        def advanced() -> bool:
            if not until():
                only.poll() if only else self._advance()
            return until()

        was_blocked = self._timer.blockSignals(True)
        try:
            keep_painting(advanced)
        finally:
            self._timer.blockSignals(was_blocked)
        if not self._writer():
            self._turn.close()

    def _advance(self) -> None:
        lanes: set[str] = set()
        for job, order in self._orders.items():
            if job.state == "queued" and order.lane not in lanes:
                job.start(self.workers)
            job.poll()
            if not job.finished:
                lanes.add(order.lane)
        if not self._writer():
            self._turn.close()
            # Edits first and in order: a later one may have been quicker to start.
            unfinished = [job for job in self._orders if not job.finished]
            edits = [job for job in unfinished if job.task.is_edit]
            for job in edits[:1] or unfinished:
                if job.state == "ready" and job.cancellable and not self.waits_for(job):
                    self._turn.enter_context(self._without_readers())
                    job.let_write()
                    break

    def _poll(self) -> None:
        self._advance()
        self._outwait_lock()
        for job, order in list(self._orders.items()):
            if job.finished and job in self._orders:
                del self._orders[job]
                job.clean_up()
                if order.quiet and job.state in ("done", "cancelled"):
                    self.listed.remove(job)
                self.ended.emit(job, order)
        self._timer.setInterval(_URGENT_MS if self._writer() else POLL_MS)
        if not self._orders:
            self._timer.stop()
        self.changed.emit()

    def _outwait_lock(self) -> None:
        """A result too large for SQLite's cache locks readers out, and any key would hang."""
        writer = self._writer()
        if writer is None or not self._project.db.is_locked():
            self._readable = time.monotonic()
        elif time.monotonic() > self._readable + _LONG_LOCK_SECONDS:
            self._wait(lambda: writer.state != "writing", only=writer)
