"""How well the machine's classes match reference tags, for every number of classes."""

import html
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from nahgui.errors import UserError
from nahgui.gui.page import Page
from nahgui.gui.theme import colour, series_colour
from nahgui.gui.widgets.basic import Choice, button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.files import choose_file, save_as
from nahgui.gui.widgets.layout import STRETCH, row
from nahgui.gui.widgets.plot import Plot
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.lexicon.evaluation import ClassScores, summary
from nahgui.project import Project, Task
from nahgui.project.lexicon import word_classes


class ScoresDialog(Dialog):
    def __init__(self, page: Page, side: int) -> None:
        self._page, self._side = page, side
        self._sweep: dict[int, ClassScores] = {}
        self._wanted = word_classes.settings(page.project, side).classes
        self.reference, self.k = Choice(_("Reference tags")), Choice(_("Number of classes"))
        self.headline, self.caveat = (
            label(role="heading", wrap=True),
            label(role="muted", wrap=True),
        )
        figures = [
            Column(title, 80, right=True)
            for title in (_("Words"), _("Precision"), _("Recall"), "F")
        ]
        columns = [Column(_("Tag and its classes")), *figures]
        self.table = RowsView(_("Hyperclusters"), columns, self._cells)
        self.plot = Plot(_("Scores over K"), x=_("Number of classes, K"))
        self.plot.add_legend((-10, -10))
        self.plot.setYRange(0, 1)
        self.export = button(_("Export the scores…"), self._export)
        super().__init__(
            page,
            _("Scores of the word classes"),
            row(self.reference, button(_("Load tags…"), self._load), self.k, STRETCH, self.export),
            self.headline,
            self.caveat,
            (row((self.table, 1), (self.plot, 1)), 1),
            size=(1100, 620),
        )
        self.reference.chosen.connect(self._score)
        self.k.chosen.connect(self._show_size)
        self.table.moved.connect(self._draw)
        self.plot.restyled.connect(self._draw)
        self._offer_references()

    def _offer_references(self, *_loaded: object) -> None:
        name = word_classes.tags_file(self._page.project, self._side)
        self.reference.set_options({False: _("My class names")} | ({True: name} if name else {}))
        self.reference.set_value(bool(name))
        self._score()

    def _score(self, *_choice: object) -> None:
        self._page.session.read(partial(_scores, self._side, self.reference.value()), self._show)

    def _show(self, scored: dict[int, ClassScores] | str) -> None:
        self._sweep = {} if isinstance(scored, str) else scored
        if isinstance(scored, str):
            caveat = _(
                "{problem} Name some classes, or load a table or a CoNLL-U file.", problem=scored
            )
        elif self.reference.value():
            caveat = _(
                "Each class gets its commonest tag. The classes of one tag are a hypercluster."
            )
        else:
            caveat = _("Naming whole classes flatters them: move the wrong words out first.")
        self.caveat.setText(caveat)
        self.export.setEnabled(bool(self._sweep))
        self.k.set_options({size: f"K = {size}" for size in self._sweep})
        self.k.setVisible(bool(self._sweep))
        self._show_size(self._wanted)

    def _show_size(self, size: int) -> None:
        self._wanted = size
        self.k.set_value(size)
        scores = self._sweep.get(size)
        self.headline.setText(summary(scores) if scores else "")
        self.table.set_keys([each.tag for each in scores.hyperclusters] if scores else [])
        self._draw()

    def _cells(self, tags: list[str]) -> dict[str, Row]:
        scores = self._sweep.get(self._wanted)
        return {
            each.tag: (
                Cell(each.tag, strong=True, note=" ".join(map(str, each.classes)) or "–"),
                f"{each.words:,}",
                *(f"{value:.3f}" for value in (each.precision, each.recall, each.f)),
            )
            for each in (scores.hyperclusters if scores else ())
        }

    def _draw(self, *_key: object) -> None:
        self.plot.clear()
        if not self._sweep:
            return
        every, tag, styles = self._sweep.values(), self.table.key(), Qt.PenStyle
        curves = {
            _("Many-to-one accuracy"): [scores.accuracy for scores in every],
            _("Weighted F"): [scores.weighted_f for scores in every],
            _("Mean F"): [scores.mean_f for scores in every],
            _("F of {tag}", tag=tag): [
                each.f for scores in every for each in scores.hyperclusters if each.tag == tag
            ],
        }
        lines = styles.SolidLine, styles.DashLine, styles.DotLine, styles.DashDotLine
        for at, (title, values) in enumerate(curves.items()):
            pen = QPen(series_colour(at), 2, lines[at])
            pen.setCosmetic(True)
            if values:
                self.plot.plot(list(self._sweep), values, pen=pen, name=html.escape(title))
        self.plot.addLine(x=self._wanted, pen=colour("edge"))

    def _load(self) -> None:
        title = _("Load reference tags")
        if path := choose_file(self, title, _("Tagged words (*.conllu *.tsv *.csv *.txt *.xlsx)")):
            task = Task.of_edit(title, word_classes.load_tags, self._side, path)
            self._page.session.run(task, self._offer_references)

    def _export(self) -> None:
        from_file = self.reference.value()
        write = partial(word_classes.export_scores, side=self._side, from_file=from_file)
        save_as(self._page, _("Export the scores…"), f"{_('scores')}.xlsx", write)


def _scores(side: int, from_file: bool, project: Project) -> dict[int, ClassScores] | str:
    try:
        return word_classes.scores(project, side, from_file)
    except UserError as error:
        return str(error)
