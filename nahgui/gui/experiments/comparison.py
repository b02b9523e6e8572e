"""Two systems, sentence by sentence."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nahgui.gui.experiments.bench import Bench, BenchPage, titles
from nahgui.gui.page import EDIT, EXPORT, NEXT, OPEN, PREVIOUS
from nahgui.gui.widgets.basic import Choice, label
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.files import save_as
from nahgui.gui.widgets.layout import STRETCH, row
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Change, Project, corpus
from nahgui.project.experiments import comparison, results
from nahgui.project.experiments.comparison import Difference, Group
from nahgui.project.experiments.records import Run
from nahgui.store.experiments import Translated
from nahgui.translation.scoring.sentences import matches

_LINES = 20
_ORDERS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "gap": lambda a, b: -abs(b - a),
    "second": lambda a, b: a - b,
    "first": lambda a, b: b - a,
    "worst": np.maximum,
}
Compared = tuple[list[Difference], dict[str, list[Group]]]


def _compare(asked: list[Run], project: Project) -> Compared:
    found = comparison.compare(project, *asked) if asked else []
    return found, {by: comparison.grouped(found, by) for by in ("", "text", "dialect")}


class ComparisonPage(BenchPage):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._differences: list[Difference] = []
        self._groups: dict[str, list[Group]] = {}
        self._asked: Any = None
        self.first, self.second = Choice(_("System A")), Choice(_("System B"))
        orders = {
            "gap": _("Biggest differences first"),
            "second": _("B better first"),
            "first": _("A better first"),
            "worst": _("Both bad first: check the reference"),
        }
        self.order = Choice(_("Order"), orders)
        groupings = {"": _("All together"), "text": _("By text"), "dialect": _("By dialect")}
        self.grouping = Choice(_("Grouping"), groupings)
        figures = [Column(title, 62, right=True) for title in ("A", "B")]
        self.groups = RowsView(
            _("Mean chrF of each group"), [Column("chrF"), *figures], self._group_cells
        )
        self.groups.setFixedWidth(300)
        self.groups.hide()
        self.groups.moved.connect(self._list)
        columns = [_("Original"), _("Reference"), "A", "B"]
        self.table = RowsView(
            _("Sentences"),
            [Column(title, corpus=True, lines=_LINES) for title in columns],
            self._cells,
            empty=_("Two systems that were scored on the same references can be compared here."),
        )
        self.table.chosen.connect(lambda: self.session.attempt(self._fix))
        for choice in self.first, self.second:
            choice.chosen.connect(self._follow)
        self.order.chosen.connect(self._list)
        self.grouping.chosen.connect(self._group)
        self.tally, self.overall = label(role="muted", wrap=True), label(role="muted")
        self._actions = [
            self.command(_("Fix this pair"), (*EDIT, OPEN), self._fix),
            self.command(_("Export the comparison…"), EXPORT, self._export),
        ]
        self.command(_("Next in the queue"), NEXT, self.table.step)
        self.command(_("Previous in the queue"), PREVIOUS, lambda: self.table.step(-1))
        systems = label("A", "caption"), self.first, 6, label("B", "caption"), self.second
        self.body.addLayout(row(*systems, STRETCH, self.order, self.grouping))
        self.body.addLayout(row(self.groups, (self.table, 1)), 1)
        self.body.addLayout(row((self.tally, 1), self.overall))
        self.body.addWidget(KeyBar(self._actions))
        self.setFocusProxy(self.table)

    def refresh(self, change: Change) -> None:
        known = {run.id: run for run in self.bench.runs}
        fresh = self.second.value() not in known or self.second.count() < 2
        for choice in self.first, self.second:
            choice.set_options(titles(self.bench.runs))
        if known and fresh:
            self._against_baseline(self.bench.runs[-1])
        asked = [known[choice.value()] for choice in (self.first, self.second) if known]
        self.overall.setText(results.contrast(self.project, asked[0], asked[1]) if asked else "")
        if asked != self._asked:
            self._asked = asked
            self.session.read(partial(_compare, asked), self._show)

    def reveal(self, run: Run, **target: Any) -> None:
        self._against_baseline(run)
        self._follow()

    def _against_baseline(self, run: Run) -> None:
        base = results.baseline(self.project, self.bench.runs)
        self.first.set_value(base.id)
        others = [other for other in (*self.bench.runs, run) if other.id != base.id]
        self.second.set_value((others[-1] if others else base).id)

    def _show(self, compared: Compared) -> None:
        self.table.set_keys(())
        self._differences, self._groups = compared
        self._group()

    def _group(self) -> None:
        by = self.grouping.value()
        self.groups.setVisible(bool(by))
        self.groups.set_keys(self._groups.get(by, []), 0)
        self._list()

    def _list(self) -> None:
        group = self.groups.key() or Group("", *[np.zeros(0, int)] * 3)
        a, b = group.first, group.second
        shown = group.rows[np.argsort(_ORDERS[self.order.value()](a, b), kind="stable")].tolist()
        self.table.set_keys(shown, 0)
        better, worse = int((b > a).sum()), int((b < a).sum())
        self.tally.setText(
            _(
                "By chrF, B is better on {better:,}, worse on {worse:,} and equal on {equal:,}. "
                "Marked words are in the reference.",
                better=better,
                worse=worse,
                equal=len(shown) - better - worse,
            )
        )
        self.tally.setVisible(bool(shown))
        for action in self._actions:
            action.setEnabled(bool(shown))

    def _group_cells(self, groups: list[Group]) -> dict[Group, Row]:
        return {
            group: (
                Cell(group.name or "—", note=f"{len(group.rows):,}"),
                Cell(f"{a:.1f}", strong=a > b),
                Cell(f"{b:.1f}", strong=b > a),
            )
            for group in groups
            for a, b in [(float(group.first.mean()), float(group.second.mean()))]
        }

    def _cells(self, rows: list[int]) -> dict[int, Row]:
        profile = self.project.profiles[self.bench.setup.target if self.bench.setup else 1]

        def output(line: Translated, lead: float) -> Cell:
            marks = [Mark(*span, "good") for span in matches(line.output, line.reference, profile)]
            return Cell(
                line.output, marks, note=f"chrF {line.chrf:.0f}" + f"  ▲ {lead:.0f}" * (lead >= 0.5)
            )

        return {
            at: (
                Cell(one.first.source, note=one.text),
                one.first.reference,
                output(one.first, -one.gain),
                output(one.second, one.gain),
            )
            for at, one in ((at, self._differences[at]) for at in rows)
        }

    def _fix(self) -> None:
        assert self.bench.setup
        bead_id = self._differences[self.table.key()].first.bead_id
        if self.bench.setup.frozen:
            self.session.notify(_("A frozen test set keeps its own copy, which will not change."))
        if corpus.beads_by_id(self.project, [bead_id]):
            self.session.go("alignment", bead_id=bead_id)
        else:
            self.session.go("testsets")

    def _export(self) -> None:
        first, second = self._asked
        write = partial(comparison.export_comparison, first=first, second=second)
        save_as(self, _("Export the comparison…"), f"{_('comparison')}.xlsx", write)
