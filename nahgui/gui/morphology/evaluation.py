"""How good each model is on held-back words, and whether more annotation pays."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt

from nahgui.gui.morphology.parts import SidePage, readable_kinds
from nahgui.gui.page import EXPORT, RUN
from nahgui.gui.session import Session
from nahgui.gui.theme import colour
from nahgui.gui.widgets.basic import Choice, EmptyState, button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.files import choose_file, save_as
from nahgui.gui.widgets.layout import STRETCH, column, focused_on, panel, row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column
from nahgui.i18n import _
from nahgui.morphology.evaluation import FEWEST, advice
from nahgui.project import Change, Topic, morphology
from nahgui.project.morphology import Report

_LANE = "morph evaluation"


class EvaluationPage(SidePage):
    watches = Topic.MORPHS | Topic.MORPH_SCORES | Topic.SIDE

    def __init__(self, language: Choice, session: Session) -> None:
        from nahgui.gui.widgets.plot import Plot

        super().__init__(language, session)
        self._report: Report | None = None
        run = self.command(_("Cross-validate"), RUN, self._evaluate)
        other = self.command(_("Score on another annotation file…"), (), self._ask_file)
        self._export = self.command(_("Export the table…"), EXPORT, self._save)
        columns = [Column(title, 120, right=True) for title in morphology.headings()[1:]]
        self.scores = RowsView(_("Boundary scores"), [Column(_("Model")), *columns])
        self.scores.setFixedHeight(166)
        self.about, self.advice = label(role="heading"), label(wrap=True)
        self.stale = label(_("The confirmed words have changed since. Evaluate again."), "banner")
        self.signature = label(role="muted", wrap=True)
        self.signature.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.plot = Plot(_("Learning curve"), _("Confirmed words learnt from"), _("Boundary F1"))
        self.plot.setLimits(yMin=-0.05, yMax=1.05)  # Or a flat curve gets an axis that passes 1.
        self.plot.restyled.connect(self._draw)
        self.curve = panel(column(label(_("Learning curve"), "heading"), self.advice, self.plot))
        top = row(
            self.about, STRETCH, button(self._export), button(other), button(run, role="primary")
        )
        parts = top, self.stale, self.scores, (self.curve, 100), STRETCH, self.signature
        self._full = focused_on(self.scores, column(*parts))
        text = _(
            "Confirm at least {fewest} words. Each model is then scored on words that it was not "
            "shown, and a learning curve tells whether confirming more would pay.",
            fewest=FEWEST,
        )
        buttons = button(run, role="primary"), button(other)
        self._empty = EmptyState("experiments", _("No evaluation yet"), text, *buttons)
        self.show_faces(self._empty, self._full)
        self._run = run
        session.jobs.changed.connect(self._show_work)

    def _show_work(self) -> None:
        working = self.session.busy(_LANE)
        self._run.setEnabled(not working)
        self._empty.text.setVisible(not working)
        self._empty.title.setText(
            _("Evaluating segmentation") if working else _("No evaluation yet")
        )

    def refresh(self, change: Change) -> None:
        report = self._report = morphology.last_report(self.project, self.side)
        self.faces.turn_to(self._full if report else self._empty)
        self._export.setEnabled(report is not None)
        if report is None:
            return
        best = max(scores.f1 for scores in report.models.values())
        self.scores.set_keys(
            [
                [Cell(text, strong=scores.f1 == best) for text in cells]
                for cells, scores in zip(report.rows(), report.models.values(), strict=True)
            ]
        )
        self.about.setText(report.title())
        self.stale.setVisible(report.stale)
        self.signature.setText(f"{_('Signature')}: {report.signature}")
        self.curve.setVisible(bool(report.curve))
        self.advice.setText(advice(report.curve) if report.curve else "")
        self._draw()

    def _draw(self) -> None:
        self.plot.clear()
        if self._report and self._report.curve:
            sizes, scores = zip(*self._report.curve, strict=True)
            tone = colour("accent")
            style: dict[str, Any] = {"symbol": "o", "symbolBrush": tone, "symbolPen": tone}
            self.plot.plot(sizes, [s.f1 for s in scores], pen={"color": tone, "width": 2}, **style)
            self.plot.showGrid(y=True, alpha=0.15)

    def _evaluate(self, against: Path | None = None) -> None:
        self.session.run(morphology.evaluation_task(self.side, against), lane=_LANE, supersede=True)

    def _ask_file(self) -> None:
        if path := choose_file(self, _("Score on another annotation file"), readable_kinds()):
            self._evaluate(path)

    def _save(self) -> None:
        write = partial(morphology.export_report, side=self.side)
        save_as(self, _("Export the table…"), f"{_('Evaluation').lower()}.xlsx", write)
