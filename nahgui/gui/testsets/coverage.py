"""Pairs, tokens, types and coverage, for each spelling layer."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication

from nahgui.gui.page import EXPORT
from nahgui.gui.session import Session
from nahgui.gui.testsets.section import Chosen, SurveySection
from nahgui.gui.widgets.basic import button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.files import save_as
from nahgui.gui.widgets.layout import column, row
from nahgui.gui.widgets.pairs import side_choice
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column
from nahgui.i18n import _
from nahgui.project.testsets import survey
from nahgui.project.testsets.splits import Split
from nahgui.project.testsets.survey import Survey


class CoverageSection(SurveySection):
    def __init__(self, chosen: Chosen, session: Session) -> None:
        super().__init__(chosen, session)
        self._found: Survey | None = None
        self.side = side_choice(self.project)
        self.side.chosen.connect(self._fill)
        header = survey.coverage_header()
        columns = [Column(header[0]), Column(header[2], 130)]
        columns += [Column(title, 100, right=True) for title in header[3:]]
        self.table = RowsView(_("Coverage"), columns)
        self.full.setFocusProxy(self.table)
        save = self.key(_("Export the table…"), EXPORT, self._save)
        copy = self.key(_("Copy the table"), "Ctrl+C", self._copy)
        about = _("Coverage is how much of a part's words also occur in training.")
        tools = row(self.side, (label(about, "muted", wrap=True), 1), button(copy), button(save))
        self.full.setLayout(column(tools, (self.table, 1), self.freshness))

    def show_survey(self, split: Split, found: Survey | None) -> None:
        self._found = found
        self._fill()

    def _rows(self) -> list[list[Any]]:
        return survey.coverage_rows(self.project, self._found) if self._found else []

    def _fill(self) -> None:
        lines = []
        places = self._found.coverage if self._found else []
        for (_layer, side, part, _size), cells in zip(places, self._rows(), strict=True):
            counts = [f"{count:,}" for count in cells[3:6]]
            shares = [Cell(f"{share:.1f}", strong=part == "test") for share in cells[6:]]
            if side == self.side.value():
                first = Cell(str(cells[0]) * (part == "train"), strong=True)
                lines.append((first, cells[2], *counts, *shares * (part != "train")))
        self.table.set_keys(lines)

    def _copy(self) -> None:
        rows: list[list[Any]] = [survey.coverage_header(), *self._rows()]
        QApplication.clipboard().setText("\n".join("\t".join(map(str, cells)) for cells in rows))
        self.session.notify(_("The table is copied."))

    def _save(self) -> None:
        if self._found:
            write = partial(survey.save_coverage, found=self._found)
            save_as(self, _("Export the table…"), f"{_('Coverage').lower()}.xlsx", write)
