"""An open project as the window sees it: its changes, its background work and its messages."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import reduce
from importlib import import_module
from operator import or_
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from nahgui.errors import UserError
from nahgui.gui.background.jobs import Jobs, Order
from nahgui.gui.background.readings import Readings
from nahgui.gui.background.waiting import is_awaited
from nahgui.i18n import _
from nahgui.project import (
    EVERY_TOPIC,
    SOURCE,
    TARGET,
    Change,
    Project,
    Task,
    Topic,
    samples,
    spelling,
)
from nahgui.project.folder import back_up_if_due, back_up_quietly
from nahgui.project.layers import Layer
from nahgui.project.tasks import TaskJob, warm_up
from nahgui.text.spelling import parse_rules

# Our own readers give way to an edit at once, so a longer wait is for another program's lock. It
# is better to say that the edit was not saved than to freeze.
_LOCK_SECONDS = 10
_SEAL_MS = 3000  # Between two looks at whether another program has changed the database.


class Session(QObject):
    changed = Signal(object)  # A Change.
    job_finished = Signal(object)  # A TaskJob, however it ended.
    notified = Signal(str, str)  # Text and tone.
    failed = Signal(object)  # A UserError, or the traceback of a job that crashed.
    travelled = Signal(str, object)

    def __init__(self, project: Project, load_code: Callable[[], object]) -> None:
        super().__init__()
        self.project = project
        self.layer: Layer = "original"
        self.workspace = ""  # The one in front.
        self._readings = Readings(project.folder, self.attempt, load_code)
        # Two threads that import one package at once can each meet it half made.
        self.await_code = self._readings.await_prepared
        self.jobs = Jobs(project, self._readings.suspended)
        self.jobs.ended.connect(self._conclude)
        self._proposing: TaskJob | None = None
        self._chores = ThreadPoolExecutor(1)
        self._backup_timer = QTimer(self, interval=60_000)
        self._backup_timer.timeout.connect(self._back_up)
        self._seal_timer = QTimer(self, interval=_SEAL_MS)
        self._seal_timer.timeout.connect(self._check_seal)
        project.listeners.append(self.changed.emit)
        project.turn_to_write = self._turn_to_write

    def begin(self) -> None:
        """Start what an open project does by itself."""
        self._backup_timer.start()
        self._seal_timer.start()
        if task := samples.filling(self.project):
            self.run(task, lambda _nothing: self._propose(), quiet=True)
        elif self.project.remembered("proposals_due"):
            self._propose()
        self.read(lambda _project: None, self._load_the_rest)

    def _load_the_rest(self, _nothing: None) -> None:
        self.jobs.workers.keep_one_ready(warm_up)
        for side in SOURCE, TARGET:
            self.prepare(parse_rules, spelling.written_rules(self.project, side))
        self.prepare(import_module, "nahgui.gui.widgets.plot")

    def prepare(self, load: Callable[..., object], *arguments: Any) -> None:
        """Fill a cache in a thread. If that fails, whoever needs it will fail too, and say so."""
        with suppress(RuntimeError):  # A page's timer may outlast its project by a moment.
            self._chores.submit(load, *arguments)

    def _propose(self) -> None:
        """One job after another, so that closing the window loses only the one under way."""
        self.read(samples.next_proposal, self._start_proposing)

    def _start_proposing(self, task: Task[Any] | None) -> None:
        if task:
            self._proposing = self.run(task, quiet=True)

    def _check_seal(self) -> None:
        """Every edit checks too. This tells the user before they have typed one."""
        try:
            if not self.busy() and not self.project.db.is_locked():
                self.project.check_seal()
        except (UserError, OSError) as error:
            self._seal_timer.stop()
            self.failed.emit(error)

    def _back_up(self) -> None:
        # SQLite copies without holding the interpreter, so a thread is enough.
        self._chores.submit(self.attempt, back_up_if_due, self.project.folder)

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        with (
            self.jobs.out_of_the_way(),
            self._readings.suspended(),
            self.project.db.waiting_at_most(_LOCK_SECONDS),
        ):
            yield

    def retranslate(self) -> None:
        del self.project.profiles  # They carry the languages' names.

    def close(self, wait: bool = True) -> None:
        """Unless told to wait, it leaves the last backup to finish in its thread."""
        self._backup_timer.stop()
        self._seal_timer.stop()
        self.jobs.close()
        self._readings.close()
        self.project.close(back_up=False)
        self._chores.submit(back_up_quietly, self.project.folder)
        self._chores.shutdown(wait)

    def set_layer(self, layer: Layer) -> None:
        self.layer = layer
        self.changed.emit(Change(Topic.LAYER))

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
        self._readings.start(query, done)

    def run(
        self,
        task: Task[Any],
        done: Callable[[Any], object] | None = None,
        *,
        lane: str = "",
        supersede: bool = False,
        quiet: bool = False,
    ) -> TaskJob:
        """Run a task in a child process. `done` gets its result.

        Jobs of one lane, by default of one title, take turns; `supersede` cancels those ahead.
        """
        return self.jobs.start(task, Order(lane or task.title, done, quiet), supersede)

    def consult(
        self,
        title: str,
        query: Callable[[Project], Any],
        done: Callable[[Any], object],
        heavy: bool,
        supersede: bool = False,
    ) -> TaskJob | None:
        """A thread starts at once, but heavy work there would stall the window."""
        if heavy:
            return self.run(Task.of_query(title, query), done, supersede=supersede, quiet=True)
        self.read(query, done)
        return None

    def busy(self, lane: str | None = None) -> bool:
        """Whether a job of that lane is unfinished or, with none named, any job or reading."""
        return self.jobs.busy(lane) or (lane is None and self.is_reading())

    def is_reading(self) -> bool:
        return bool(self._readings)

    def _conclude(self, job: TaskJob, order: Order) -> None:
        if job.state == "done":
            result, changes = job.result
            job.result = None
            if changes:
                self.changed.emit(reduce(or_, changes))
            if not order.quiet:
                self.notify(_("Finished: {job}", job=job.title))
            if order.done and is_awaited(order.done):
                self.attempt(order.done, job.resident or result)
        elif job.state != "cancelled":
            # It may have died between storing its result and saying so.
            self.changed.emit(Change(EVERY_TOPIC))
            self.failed.emit(UserError(job.result) if job.state == "refused" else job.result)
        self.job_finished.emit(job)
        if job is self._proposing:
            samples.take_next_proposal(self.project)
            self._propose()
