"""The longest pause of every command, list and search field in the window.

    python benchmarks/pauses.py DIR

It finds them by itself, in each workspace, tab and dialog. Jobs are cancelled, and edits undone.
`benchmarks/corpora.py` makes a project with something in every list.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QTabWidget, QWidget
from window import Bench

from nahgui.gui.shell.palette import available_commands
from nahgui.gui.widgets.basic import Choice, SearchField
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.workspaces import UTILITIES, WORKSPACES

COMMON_WORDS = "de", "in", "a", "tla*", "in tla*", ""
MOST_OPTIONS = 7

Action = tuple[str, Callable[[], object]]


def shown(front: QWidget, kind: type) -> list:
    return [w for w in front.findChildren(kind) if w.isVisible() and w.window() is front.window()]


def browsing(front: QWidget) -> Iterator[Action]:
    """Each table to its end, each option of each list, and each field with common words."""
    for table in shown(front, RowsView):
        for place, row in ("middle", len(table.keys) // 2), ("end", len(table.keys)), ("start", 0):
            yield f"{table.accessibleName()}: {place}", partial(table.select_row, row)
        yield f"{table.accessibleName()}: all", table.selectAll
        table.select_row(0)
    for choice in shown(front, Choice):
        first = choice.currentIndex()
        for at in [*range(min(choice.count(), MOST_OPTIONS)), first]:
            choice.setCurrentIndex(at)
            name = f"{choice.accessibleName()}: {choice.currentText()}"
            yield name, partial(choice.chosen.emit, choice.value())
    for field in shown(front, SearchField):
        for word in COMMON_WORDS:
            field.setText(word)
            yield f"{field.accessibleName()}: “{word}”", field.returnPressed.emit


class Crawler(Bench):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        for method, cancelled in {
            "getOpenFileName": ("", ""),
            "getOpenFileNames": ([], ""),
            "getSaveFileName": ("", ""),
            "getExistingDirectory": "",
        }.items():
            setattr(QFileDialog, method, lambda *_, answer=cancelled: answer)
        self.window.open_project(folder)
        self.session = self.window.session
        self.pauses: dict[str, dict[str, float]] = {}
        self.idle(2, until_done=True)

    def time(self, place: str, name: str, action: Callable[[], object]) -> None:
        pause = max(self.painted(action), self.idle(0.05))
        while self.session.busy():
            for job in self.session.jobs.listed:
                job.kill()
            pause = max(pause, self.idle(0.05))
        pauses, which = self.pauses.setdefault(place.split(",")[0], {}), f"{place}: {name}"
        pauses[which] = max(pause, pauses.get(which, 0))
        if pause > 50:
            print(f"{pause:6.0f} ms  {place}: {name}", file=sys.stderr, flush=True)

    def dialog(self) -> QDialog | None:
        return next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)

    def close_dialogs(self) -> None:
        while dialog := self.dialog():
            assert dialog.objectName() != "failure", dialog.details.toPlainText()
            dialog.reject()

    def crawl(self, workspace: str) -> None:
        self.time(workspace, "first visit", lambda: self.session.go(workspace))
        page = self.window.workbench.show_workspace(workspace)
        tabs = next(iter(page.findChildren(QTabWidget)), None)
        for tab in range(tabs.count() if tabs else 1):

            def come_back(tab: int = tab) -> None:
                self.session.go(workspace)
                if tabs:
                    tabs.setCurrentIndex(tab)

            place = f"{workspace}, {tabs.tabText(tab)}" if tabs else workspace
            self.time(place, "first visit", come_back)
            for name, action in browsing(page):
                self.time(place, name, action)
                self.close_dialogs()
            for command in available_commands(page):
                self.command(place, command.text(), command.trigger)
                self.time(place, "come back", come_back)

    def command(self, place: str, name: str, run: Callable[[], object]) -> None:
        project = self.session.project
        before = project.revision
        self.time(place, name, run)
        for inner, action in browsing(dialog) if (dialog := self.dialog()) else ():
            self.time(place, f"{name} {inner}", action)
        self.close_dialogs()
        if project.revision != before:
            self.time(place, f"undo {name}", self.window.workbench.undo.trigger)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", default=list(WORKSPACES | UTILITIES))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        os.environ["NAHGUI_PREFERENCES"] = str(Path(work, "window.ini"))
        os.environ["NAHGUI_AUTHOR"] = "benchmark"
        crawler = Crawler(options.folder)
        for workspace in options.only:
            crawler.crawl(workspace)
        crawler.command("window", "Export…", crawler.window.workbench.export)
        crawler.time("window", "close", partial(crawler.key, "Ctrl+W"))
    print("| workspace | actions | over 50 ms | over 100 ms | longest, ms | which |")
    print("| --- " * 6 + "|")
    for workspace, pauses in crawler.pauses.items():
        over = [sum(pause > limit for pause in pauses.values()) for limit in (50, 100)]
        worst = max(pauses, key=pauses.__getitem__)
        print("", workspace, len(pauses), *over, f"{pauses[worst]:.0f}", worst, "", sep=" | ")


if __name__ == "__main__":
    main()
