"""What the tabs of the workspace share: the chosen table, and the jobs that fill it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from nahgui.gui.page import Page
from nahgui.gui.session import Session
from nahgui.project import Change
from nahgui.project.experiments import data, runs
from nahgui.project.experiments.data import Setup
from nahgui.project.experiments.runs import Run
from nahgui.translation.recipe import Recipe

LANE = "experiments"  # They take turns: each uses every core.


class Bench(QObject):
    changed = Signal()
    learnt = Signal()  # A neural run has reported another point.
    wants_comparison = Signal(object)  # Of a run with the baseline.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setup: Setup | None = None
        self.runs: list[Run] = []
        self.stale: dict[int, list[str]] = {}
        self.live: list[dict[str, float]] = []  # The curve of the latest neural job.

    def choose(self, setup: Setup | None) -> None:
        """Show this table as it is now. Which rows are stale follows from a thread."""
        self.setup = setup
        self.runs = runs.runs(self.session.project, setup) if setup else []
        self.changed.emit()
        if setup and self.runs:
            self.session.read(partial(runs.stale, setup=setup), self._show_stale)

    def _show_stale(self, stale: dict[int, list[str]]) -> None:
        if stale != self.stale:
            self.stale = stale
            self.changed.emit()

    def train(self, recipe: Recipe, name: str = "") -> None:
        assert self.setup
        data.check_size(self.session.project, self.setup)
        curve: list[dict[str, float]] = []
        task = runs.training(self.setup, recipe, name)
        self.session.run(task, data=partial(self.hear, curve), lane=LANE)

    def hear(self, curve: list[dict[str, float]], point: object) -> None:
        if isinstance(point, dict) and "dev_loss" in point:
            curve.append(point)
            self.live = curve
            self.learnt.emit()


class BenchPage(Page):
    """A tab, refreshed when the bench changes."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.session)
        self.bench = bench
        bench.changed.connect(self._follow)

    def _follow(self) -> None:
        self._hear(Change(everything=True))

    def wants(self, change: Change) -> bool:
        return change.everything


def titles(of: list[Run]) -> dict[int, str]:
    """For a list to choose from. Runs of one title are told apart by their number."""
    names = [run.title for run in of]
    return {
        run.id: name if names.count(name) == 1 else f"{name} ({names[: at + 1].count(name)})"
        for at, (run, name) in enumerate(zip(of, names, strict=True))
    }
