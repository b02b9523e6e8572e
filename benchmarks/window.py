"""How quickly the window answers, beside a bare Qt window and a bare SQLite commit.

    python benchmarks/window.py [--pairs 16000 1000000] [--project DIR]

Each project is measured in a fresh process. A time runs from the key press to the end of the
painting, or is the longest that the window went without answering. A given project, which
`corpora.py` makes, is changed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

BARE_WINDOW = (
    "from PySide6.QtWidgets import *; app = QApplication([]); window = QMainWindow(); "
    "window.show(); app.processEvents(); print('shown', flush=True)"
)


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def p99(times: list[float]) -> float:
    return sorted(times)[int(0.99 * (len(times) - 1))]


def report(what: str, value: float) -> None:
    print(f"{what}\t{value:,.0f}" if value >= 10 else f"{what}\t{value:.1f}", flush=True)


def bare_commit(folder: Path) -> float:
    import sqlite3

    db = sqlite3.connect(folder / "bare.sqlite", isolation_level=None)
    db.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS t (x)")
    return p99([timed(lambda: db.execute("INSERT INTO t VALUES (1)")) for _ in range(100)])


def give_up(*error: Any) -> None:
    """A window that fails is quick, and its times mean nothing."""
    sys.__excepthook__(*error)
    os._exit(1)


class Bench:
    def __init__(self) -> None:
        from nahgui.gui.launch import prepare_window  # noqa: I001 (it sets how PySide loads)
        from PySide6.QtWidgets import QApplication

        self.app = QApplication([])
        self.window = prepare_window(self.app)
        sys.excepthook = give_up
        self.window.resize(1366, 728)
        self.window.show()
        self.window.activateWindow()
        self.app.processEvents()
        print("shown", flush=True)

    def painted(self, action: Callable[[], object]) -> float:
        return timed(lambda: (action(), self.app.processEvents()))

    def key(self, name: str) -> float:
        from PySide6.QtGui import QKeySequence
        from PySide6.QtTest import QTest

        self.idle(0.02)
        key, focus = QKeySequence(name)[0], self.window.focusWidget() or self.window
        return self.painted(lambda: QTest.keyClick(focus, key.key(), key.keyboardModifiers()))

    def idle(self, seconds: float, until_done: bool = False) -> float:
        """The longest pause meanwhile."""
        end, longest = time.perf_counter() + seconds, 0.0
        while time.perf_counter() < end or (until_done and self.window.session.busy()):
            longest = max(longest, timed(lambda: (time.sleep(0.001), self.app.processEvents())))
        return longest

    def visit(self, workspace: str, tab: str = "") -> float:
        first = self.painted(
            lambda: self.window.session.go(workspace, **{"tab": tab} if tab else {})
        )
        return max(first, self.idle(0.3, until_done=True))

    def search(self, query: str) -> tuple[float, float]:
        """Until the first hits are painted, and until all are listed."""
        results = self.window.workbench.show_workspace("search").results
        start, before = time.perf_counter(), results.keys
        self.window.session.go("search", query=query)
        while results.keys is before:
            self.idle(0.001)
        self.app.processEvents()
        first = time.perf_counter()
        self.idle(0, until_done=True)
        return 1000 * (first - start), 1000 * (time.perf_counter() - start)

    def decisions(self, count: int = 100) -> float:
        history = self.window.session.project.history
        before = history.to_undo().id
        times = [self.key("Return") for _ in range(count)]
        assert history.to_undo().id >= before + count // 2, "the keys decided nothing"
        return p99(times)

    def decisions_while_saving(self) -> float:
        """Each comes just as new morphs for every word are being stored."""
        from nahgui.gui.background import jobs
        from nahgui.project import morphology

        jobs._PAUSE_SECONDS = 0.1
        job, times = self.window.session.run(morphology.propose()), []
        while not job.finished:
            self.idle(0.001)
            if job.state == "writing" and len(times) < 10:
                self.idle(0.01 * len(times))
                times.append(self.key("Return"))
        return max(times)


def measure(folder: Path) -> None:
    bench = Bench()
    import resource

    from nahgui.gui.workspaces import WORKSPACES
    from nahgui.project import cleaning

    bench.idle(0.1)
    report("open the project", bench.painted(lambda: bench.window.open_project(folder)))
    report("until the Overview has its figures", timed(lambda: bench.idle(0, until_done=True)))
    bench.idle(2)
    report("memory when open, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    session: Any = bench.window.session
    pauses = {name: bench.visit(name) for name in WORKSPACES}
    report("first visit to a workspace, longest pause", max(pauses.values()))
    report("later visit, longest pause", max(map(bench.visit, WORKSPACES)))
    bench.visit("search")
    searches = [bench.search(words) for words in ("tlahtoani", "in ihcuac", "tlaca*", "agua", "de")]
    report("search, first hits, slowest of five", max(first for first, _all in searches))
    report("search, every hit, slowest of five", max(every for _first, every in searches))
    bench.visit("alignment")
    report("scroll a page, 99th percentile", p99([bench.key("PgDown") for _ in range(100)]))
    report("confirm a bead, 99th percentile", bench.decisions())
    job = session.run(cleaning.propose())
    report("the same while a job runs", bench.decisions())
    job.cancel()
    report("the same while a job saves, longest of ten", bench.decisions_while_saving())
    report("undo, 99th percentile", p99([bench.key("Ctrl+Z") for _ in range(100)]))
    queues = {"cleaning": "", "variants": "", "morphology": "", "lexicon": "dictionary"}
    for name, tab in (queues | {"testsets": "verify"}).items():
        bench.visit(name, tab)
        report(f"confirm in {name}, 99th percentile", bench.decisions())
    report("memory after all this, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    report("bare SQLite commit, 99th percentile", bare_commit(folder))
    session.close()


def until_shown(*command: str) -> tuple[float, "subprocess.Popen[str]"]:
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True)
    assert child.stdout and child.stdout.readline() == "shown\n"
    return 1000 * (time.perf_counter() - start), child


def figures(folder: Path) -> dict[str, str]:
    bare, child = until_shown("-c", BARE_WINDOW)
    child.wait()
    ours, child = until_shown(__file__, "--measure", str(folder))
    rest = dict(line.split("\t") for line in child.communicate()[0].splitlines())
    return {"window shown": f"{ours:,.0f}", "bare Qt window shown": f"{bare:,.0f}"} | rest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, nargs="*", default=[16_000])
    parser.add_argument("--project", type=Path, action="append", default=[])
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        measure(options.measure)
        return
    from corpora import build, work_on

    with tempfile.TemporaryDirectory() as work:
        os.environ["NAHGUI_PREFERENCES"] = str(Path(work, "window.ini"))
        os.environ["NAHGUI_AUTHOR"] = "benchmark"
        folders = [work_on(build(Path(work, f"{n:,} pairs"), n)) for n in options.pairs]
        columns = {folder.name: figures(folder) for folder in folders + options.project}
    print("| ms |", " | ".join(columns), "|\n" + "| --- " * (len(columns) + 1) + "|")
    for what in dict.fromkeys(what for column in columns.values() for what in column):
        print(f"| {what} |", " | ".join(column.get(what, "") for column in columns.values()), "|")


if __name__ == "__main__":
    main()
