"""The methods, scored on the reviewer's own decisions."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent

from nahgui.alignment.methods import METHODS
from nahgui.gui.alignment.dialogs import method_title, start_aligning
from nahgui.gui.page import Page
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.layout import row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import alignment, corpus


class MethodsPage(Page):
    def __init__(self, session: Session, scope: Callable[[], int | None]) -> None:
        super().__init__(session)
        self._scope = scope
        self._text_id = scope()
        self._results: dict[str, alignment.Comparison] = {}
        figures = _("Found"), _("Beads"), _("95% interval"), _("Seconds")
        columns = [Column(_("Method")), *(Column(title, 130, right=True) for title in figures)]
        self.table = RowsView(_("Methods"), columns, self._cells)
        self.table.set_keys(list(METHODS))
        self.heading = label(role="heading", wrap=True)
        compare = self.command(_("Compare the methods"), "Ctrl+R", self._compare)
        use = self.command(_("Align with this method"), (), self._use)
        self.body.addLayout(row((self.heading, 1), button(use), button(compare, role="primary")))
        explanation = _(
            "Each method aligns the text from scratch, and is scored on the beads that you "
            "confirmed one by one. If you read the worst first, those are mostly the errors of the "
            "method that you used, which then scores too low: confirm a whole stretch in order "
            "for a fair comparison. Comparing changes nothing."
        )
        self.body.addWidget(label(explanation, "muted", wrap=True))
        self.body.addWidget(self.table, 1)
        self.setFocusProxy(self.table)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._scope() != self._text_id:
            self._text_id = self._scope()
            self._show([])
        titles = {text.id: text.title for text in corpus.texts(self.project)}
        self.heading.setText(titles.get(self._text_id or 0, _("All texts")))

    def _cells(self, names: list[str]) -> dict[str, Row]:
        return {name: self._row(name) for name in names}

    def _row(self, name: str) -> Row:
        title = Cell(method_title(name), note=_(METHODS[name].summary))
        if name not in self._results:
            return [title]
        found, (low, high) = self._results[name].found, self._results[name].found.interval
        rate, counts = Cell(f"{found.rate:.1%}", strong=True), f"{found.count:,} / {found.out_of:,}"
        return title, rate, counts, f"{low:.0%} – {high:.0%}", f"{self._results[name].seconds:.1f}"

    def _compare(self) -> None:
        self.session.run(alignment.comparing(self._text_id), self._show, supersede=True)

    def _show(self, results: list[alignment.Comparison]) -> None:
        self._results = {result.method: result for result in results}
        self.table.set_keys(list(self._results or METHODS), 0)

    def _use(self) -> None:
        start_aligning(self, self.session, self._text_id, self.table.key())
