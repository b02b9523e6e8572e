"""Find and replace, with a live preview."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from nahgui.errors import UserError
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, SearchField, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog, form
from nahgui.gui.widgets.layout import STRETCH, row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.gui.widgets.wording import compared
from nahgui.i18n import _, n_
from nahgui.project import SOURCE, TARGET, Project, Task
from nahgui.project.alignment import replacing

_MOST_SHOWN = 1000


def _preview(query: replacing.Query, project: Project) -> list[replacing.Replacement] | str:
    try:
        return replacing.preview(project, query, _MOST_SHOWN + 1)
    except UserError as mistake:  # A half-typed expression is no cause for an alarm.
        return str(mistake)


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, text_id: int | None) -> None:
        self._session, self._text_id = session, text_id
        self._found: list[replacing.Replacement] = []
        self.sought, self.replacement = SearchField(_("Find")), QLineEdit()
        self.is_regex, self.match_case = (
            QCheckBox(_("Regular expression")),
            QCheckBox(_("Match case")),
        )
        self.match_case.setChecked(True)
        names = {(side,): p.name for side, p in enumerate(session.project.profiles)}
        self.sides = Choice(_("Side"), {(SOURCE, TARGET): _("Both sides"), **names})
        columns = [Column(title, corpus=True, lines=3) for title in (_("Now"), _("Afterwards"))]
        self.sentences, self.count = (
            RowsView(_("Preview"), columns, self._cells),
            label(role="muted"),
        )
        super().__init__(
            parent,
            _("Find and replace"),
            form((_("Find"), self.sought), (_("Replace with"), self.replacement)),
            row(self.sides, self.match_case, self.is_regex, STRETCH, self.count, spacing=14),
            (self.sentences, 1),
            text=_(
                "The text as imported is kept. In a regular expression's replacement, \\1 is "
                "the first group."
            ),
            verb=_("Replace all"),
            agree=self._replace,
            size=(920, 600),
        )
        for field in (self.sought, self.replacement):
            field.setProperty("role", "text")
            field.textChanged.connect(self._search)
        for signal in (self.is_regex.toggled, self.match_case.toggled, self.sides.chosen):
            signal.connect(self._search)
        self.sentences.doubleClicked.connect(self._go)
        self.sought.setFocus()
        self.ok.setEnabled(False)

    def _query(self) -> replacing.Query:
        options = self.is_regex.isChecked(), self.match_case.isChecked(), self.sides.value()
        return replacing.Query(self.sought.text(), self.replacement.text(), *options, self._text_id)

    def _cells(self, rows: list[int]) -> dict[int, Row]:
        found = {at: self._found[at] for at in rows}
        return {
            at: (
                Cell(each.before, each.spans),
                compared(each.before, each.after, ("mark", "good"))[1],
            )
            for at, each in found.items()
        }

    def _search(self) -> None:
        self.ok.setEnabled(False)
        self._session.read(partial(_preview, self._query()), self._show)

    def _show(self, found: list[replacing.Replacement] | str) -> None:
        self.show_problem(found if isinstance(found, str) else "")
        self._found = [] if isinstance(found, str) else found
        self.sentences.set_keys(range(min(len(self._found), _MOST_SHOWN)), 0)
        self.count.setText(
            n_("{n} sentence", "{n} sentences", len(self._found))
            if len(self._found) <= _MOST_SHOWN
            else _("The first {count} of more sentences", count=f"{_MOST_SHOWN:,}")
        )
        self.ok.setEnabled(bool(self._found))

    def _go(self) -> None:
        self._session.go("alignment", bead_id=self._found[self.sentences.row()].place.bead_id)
        self.reject()

    def _replace(self) -> None:
        session = self._session

        def report(count: int) -> None:
            session.notify(n_("{n} sentence changed.", "{n} sentences changed.", count))

        if len(self._found) <= 50:
            report(replacing.apply(session.project, self._query(), self._found))
        else:
            session.run(Task.of_edit(_("Find and replace"), replacing.apply, self._query()), report)
