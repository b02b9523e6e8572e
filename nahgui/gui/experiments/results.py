"""The results table, its chart, and what a row records."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox

from nahgui.errors import UserError
from nahgui.gui.experiments.bench import LANE, Bench, BenchPage
from nahgui.gui.page import EDIT, EXPORT, REJECT
from nahgui.gui.widgets import dialogs
from nahgui.gui.widgets.basic import Choice, EmptyState, button, label, menu_button
from nahgui.gui.widgets.captions import local_time
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.files import TABLES, choose_destination, choose_file, save_as
from nahgui.gui.widgets.layout import STRETCH, card, column, focused_on, panel, row, scrolling
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import PAD_X, RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Change, Topic
from nahgui.project.experiments import grid, records, results, scoring
from nahgui.project.experiments.data import SCORING
from nahgui.project.experiments.results import Result
from nahgui.project.gate import Gate
from nahgui.translation.scoring.scores import ERROR_RATES, METRICS, Style

if TYPE_CHECKING:
    from nahgui.gui.experiments.chart import Chart

_WIDTHS = {"chrF++": 82}
_WIDEST_NAME = 300  # Pixels. It leaves the scores room on a small screen.


class ResultsPage(BenchPage):
    def __init__(self, bench: Bench, run_grid: QAction, score_files: QAction) -> None:
        super().__init__(bench)
        self.results: dict[int, Result] = {}
        self.chart: Chart | None = None
        self.table = RowsView(_("Results"), [], self._cells)
        self.table.moved.connect(self._show_details)
        self.table.chosen.connect(lambda: self._compare())
        self.table.header_clicked.connect(self._chart_column)
        self.measure = Choice(_("Measure to chart"), {name: name for name in METRICS})
        self.measure.chosen.connect(self._show_figures)
        self.case, self.punctuation = QCheckBox(_("Count case")), QCheckBox(_("Count punctuation"))
        self.punctuation.setChecked(True)
        for box in self.case, self.punctuation:
            box.toggled.connect(self._follow)

        outside = [
            self.command(_("Export the test sentences…"), (), self._export_sources),
            self.command(_("Add an outside system's output…"), (), self._add_output),
            score_files,
        ]
        self._for_rows = [
            self.command(_("Compare with the baseline"), "C", self._compare),
            self.command(_("Use as the baseline"), "B", self._use_as_baseline),
            self.command(_("Run again"), "R", self._run_again),
            self.command(_("Rename the row…"), EDIT, self._rename),
            self.command(_("Delete the row"), REJECT, self._remove),
            self.command(_("Export the table…"), EXPORT, self._export_table),
            self.command(_("Export the chart…"), "G", self._export_chart),
        ]
        self._rescoring = self.command(_("Score again"), "S", self._score_again)
        self.rescore = button(self._rescoring)
        tools = row(
            *(self.measure, self.case, self.punctuation, STRETCH, self.rescore),
            menu_button(_("Other systems"), outside, "flat"),
            menu_button(_("Export"), self._for_rows[5:], "flat"),
            spacing=12,
        )
        self.heading, self.changes = label(role="heading", wrap=True), label(tone="warn", wrap=True)
        self.details = label(role="muted", wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        record = scrolling(
            panel(column(self.heading, self.changes, self.details, STRETCH, spacing=4))
        )
        self._chart_card = card(margin=6)
        legend = _(
            "Sizes are of the source, with the target below, as the system reads them: "
            "with punctuation, and in pieces if segmented."
        )
        legend = f"{results.legend()} {legend}"
        keys = KeyBar(self._for_rows[:5])
        lower = row((self._chart_card, 3), (record, 2), spacing=14)
        self._filled = focused_on(
            self.table,
            column(
                tools,
                (self.table, 5),
                label(legend, "muted", wrap=True),
                (lower, 3),
                keys,
                spacing=6,
            ),
        )
        self._empty = EmptyState(
            "experiments",
            _("No results yet"),
            _(
                "The grid trains a baseline, and then the same system on normalised and on "
                "segmented text. Rows appear here as they finish, and you can go on working."
            ),
            button(run_grid),
            menu_button(_("Other systems"), outside),
        )
        self.show_faces(self._empty, self._filled)
        bench.learnt.connect(self._show_waiting)
        self._show_waiting()

    def _show_waiting(self) -> None:
        running = _("The first experiment is running")
        self._empty.title.setText(running if self.bench.is_training else _("No results yet"))

    def wants(self, change: Change) -> bool:
        return change.everything or change.touches(Topic.RATINGS)

    def refresh(self, change: Change) -> None:
        setup, style = self.bench.setup, self._style()
        found = results.results(self.project, setup, style, self.bench.stale) if setup else []
        self.results = {result.run.id: result for result in found}
        self.faces.turn_to(self._filled if found else self._empty)
        for action in self._for_rows:
            action.setEnabled(bool(found))
        behind = any(kind in SCORING for result in found for kind in result.stale)
        behind |= any(result.lacks_measures for result in found)
        self._rescoring.setEnabled(behind)
        self.rescore.setVisible(behind)
        self._normalised = any(result.normalised for result in found)
        self._criteria = results.rated_criteria(found)
        names = (self.table.fontMetrics().horizontalAdvance(one.run.title) for one in found)
        columns = [
            Column(_("System"), least=min(max(names, default=0) + 3 * PAD_X, _WIDEST_NAME)),
            *(
                Column(f"{m} {'↓' if m in ERROR_RATES else '↑'}", _WIDTHS.get(m, 70), right=True)
                for m in METRICS
            ),
            *(Column(title, 78, right=True) for title in self._criteria.values()),
            *(Column(title, 84, right=True) for title in (_("Tokens"), _("Types"), _("Coverage"))),
            *[Column(_("BLEU, normalised text"), 110, right=True)] * self._normalised,
        ]
        if columns != self.table.columns:
            self.table.set_columns(columns)
        self.table.set_keys(list(self.results))
        self._show_figures()

    def _style(self) -> Style:
        return Style(self.case.isChecked(), self.punctuation.isChecked())

    def _cells(self, keys: list[int]) -> dict[int, Row]:
        return {key: self._row(self.results[key]) for key in keys if key in self.results}

    def _row(self, result: Result) -> Row:
        notes = [_("Stale")] * bool(result.stale) + [
            _("The others are compared with it")
        ] * result.is_baseline
        notes += [_("Other references")] * (not result.is_baseline and not result.baseline)
        notes += [_("Outside system")] * (result.run.recipe is None)
        note = " · ".join([*notes, local_time(result.run.time)])
        cells = [Cell(result.run.title, tone="warn" if result.stale else "text", note=note)]
        rivals = [r for r in self.results.values() if r.baseline or r.is_baseline]
        for metric in METRICS:
            choose = min if metric in ERROR_RATES else max
            values = [rival.scores[metric].value for rival in rivals if metric in rival.scores]
            value, margin = result.shown(metric)
            tone = {"▲": "good", "▼": "bad"}.get(value[0], "text")
            own = result.scores.get(metric)
            strong = own is not None and len(values) > 1 and own.value == choose(values)
            cells.append(Cell(value, tone=tone, note=margin, strong=strong))
        cells += [Cell(mean, note=span) for mean, span in map(result.rated, self._criteria)]
        cells += [Cell(a, note=b) for a, b in zip(result.sizes(0), result.sizes(1), strict=True)]
        if found := result.normalised:
            cells.append(Cell(f"{found.value:.1f}", tone="muted", note=f"±{found.margin:.1f}"))
        return cells

    def _chart_column(self, at: int) -> None:
        if 1 <= at <= len(METRICS):
            self.measure.set_value(METRICS[at - 1])
            self._show_figures()

    def _show_figures(self) -> None:
        if self.results and self.chart is None:
            from nahgui.gui.experiments.chart import Chart

            self.chart = Chart()
            self._chart_card.layout().addWidget(scrolling(self.chart))  # type: ignore[union-attr]
        if self.chart is not None:
            self.chart.show_results(list(self.results.values()), self.measure.value())
        self._show_details()

    def _show_details(self) -> None:
        if (result := self.results.get(self.table.key())) is None:
            return
        run, metric = result.run, self.measure.value()
        self.heading.setText(run.title)
        self.changes.setText(_("Changed since this run: {kinds}.", kinds=result.changes))
        self.changes.setVisible(bool(result.stale))
        lines = []
        if (p := result.p(metric)) is not None:
            gain = result.scores[metric].value - result.baseline[metric].value
            against = _(
                "{metric} {gain:+.2f} against the baseline, p = {p:.3f}.",
                metric=metric,
                gain=gain,
                p=p,
            )
            lines.append(against)
        for criterion, mean in result.ratings.items():
            told = _(
                "{criterion}, from 1 to 5. Sentences: {sentences}; raters: {raters}.",
                criterion=self._criteria[criterion],
                sentences=mean.sentences,
                raters=mean.raters,
            )
            lines.append(told)
        if run.recipe:
            lines.append(
                _(
                    "{pairs:,} training, {dev:,} development, {test:,} test pairs; {seconds:,} s.",
                    **run.facts,
                )
            )
            lines.append(" · ".join(grid.settings(run.recipe)))
            lines += results.findings(run)
        if metric in result.scores:  # A signature has no spaces to wrap at.
            lines.append(f"{metric}|{result.scores[metric].signature}".replace("|", " | "))
        else:
            lines.append(_("Score again to get {metric}.", metric=metric))
        self.details.setText("\n".join(lines))

    def _run(self) -> records.Run:
        return self.results[self.table.key()].run

    def _compare(self) -> None:
        self.bench.wants_comparison.emit(self._run())

    def _use_as_baseline(self) -> None:
        results.choose_baseline(self.project, self._run())

    def _run_again(self) -> None:
        run = self._run()
        if run.recipe is None:
            raise UserError(_("An outside system cannot be run from here. Add its output again."))
        self.bench.train(run.recipe, run.name)

    def _rename(self) -> None:
        run = self._run()
        dialogs.ask_text(
            self, _("Rename the row"), run.title, partial(records.rename, self.project, run)
        )

    def _remove(self) -> None:
        run = self._run()
        records.remove(self.project, run)
        self.session.notify(_("Deleted “{name}”. Undo brings it back.", name=run.title))

    def _score_again(self) -> None:
        assert self.bench.setup
        self.session.run(scoring.scoring_again(self.bench.setup), self._tell_refused, lane=LANE)

    def _tell_refused(self, titles: list[str]) -> None:
        if titles:
            raise UserError(scoring.not_scored(titles))

    def _export_sources(self) -> None:
        assert self.bench.setup
        write = partial(scoring.export_sources, setup=self.bench.setup)
        save_as(self, _("Export the test sentences…"), "test.txt", write, "TXT (*.txt)")

    def _add_output(self) -> None:
        assert self.bench.setup
        if path := choose_file(self, _("The translations, a sentence a line")):
            self.session.run(scoring.adding_output(self.bench.setup, path))

    def _export_table(self) -> None:
        assert self.bench.setup
        write = partial(
            results.export_table,
            setup=self.bench.setup,
            style=self._style(),
            stale=self.bench.stale,
        )
        name, kinds = f"{_('Results').lower()}.xlsx", f"{TABLES};;LaTeX (*.tex)"
        save_as(self, _("Export the table…"), name, write, kinds)

    def _export_chart(self) -> None:
        from nahgui.gui.experiments.chart import save_chart

        kinds = "PNG (*.png);;SVG (*.svg)"
        name = f"{_('Results').lower()}.png"
        if path := choose_destination(self, _("Export the chart…"), name, kinds):
            save_chart(
                list(self.results.values()),
                self.measure.value(),
                Gate(self.project).destination(path),
            )
            self.session.notify(_("Saved {name}", name=path.name))
