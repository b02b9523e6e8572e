"""Slow queries, in threads."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from nahgui.errors import GaveWay
from nahgui.gui.background.waiting import is_awaited, keep_painting
from nahgui.project import Project


@dataclass(eq=False)
class _Reading:
    query: Callable[[Project], Any]
    done: Callable[[Any], object]


class Readings(QObject):
    _ended = Signal(object, object)

    def __init__(
        self, folder: Path, attempt: Callable[..., object], prepare: Callable[[], object]
    ) -> None:
        """No query starts before `prepare` has run."""
        super().__init__()
        self._folder, self._attempt = folder, attempt
        self._threads = ThreadPoolExecutor(3)  # So that a long one keeps no short one waiting.
        self._prepared = self._threads.submit(prepare)
        self._latest: dict[Callable[[Any], object], _Reading] = {}
        self._writers, self._is_closed = 0, False
        self._free = threading.Event()  # Set while nobody writes.
        self._free.set()
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def __bool__(self) -> bool:
        return bool(self._latest)

    def await_prepared(self) -> None:
        keep_painting(self._prepared.done)
        self._prepared.result()

    def start(self, query: Callable[[Project], Any], done: Callable[[Any], object]) -> None:
        if self._is_closed:  # A page's timer may outlast its project by a moment.
            return
        self._latest[done] = reading = _Reading(query, done)
        future = self._threads.submit(self._read, reading)
        future.add_done_callback(lambda _future: self._ended.emit(reading, future))

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """SQLite cannot commit while anyone is reading."""
        self._writers += 1
        self._free.clear()
        try:
            yield
        finally:
            self._writers -= 1
            if not self._writers:
                self._free.set()

    def close(self) -> None:
        self._is_closed = True
        self._latest.clear()
        self._free.set()
        self._threads.shutdown(cancel_futures=True)

    def _is_wanted(self, reading: _Reading) -> bool:
        return self._latest.get(reading.done) is reading

    def _read(self, reading: _Reading) -> Any:
        self._prepared.result()
        self._free.wait()
        if not self._is_wanted(reading):
            return None
        with Project.open(self._folder, read_only=True) as project:
            project.db.give_way_when(lambda: not (self._free.is_set() and self._is_wanted(reading)))
            return reading.query(project)

    def _deliver(self, reading: _Reading, future: Future[Any]) -> None:
        if not self._is_wanted(reading):
            return
        del self._latest[reading.done]
        if not is_awaited(reading.done):
            return
        if isinstance(future.exception(), GaveWay):
            self.start(reading.query, reading.done)
        else:
            self._attempt(lambda: reading.done(future.result()))
