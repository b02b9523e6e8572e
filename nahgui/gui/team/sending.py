"""Writing this copy's work to a file for a colleague."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from nahgui.formats.changes import SUFFIX
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.checklist import Checklist
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.files import choose_destination
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Task, corpus
from nahgui.project.gate import Written
from nahgui.project.team import assignments, changes, packages


def private_box() -> QCheckBox:
    return QCheckBox(_("Include private texts, and words that a correction removed"))


class SendDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session, project = session, session.project
        self._texts = {text.id: text for text in corpus.texts(project)}
        self.texts = Checklist(_("Texts to send whole"), [Column()], self._cells)
        self.texts.empty = ""
        self.texts.show_rows(list(self._texts), self._texts.keys() - changes.new_texts(project))
        self.private = private_box()
        self.private.toggled.connect(self.texts.reload)
        caption = label(_("Also send these texts whole, if your colleague lacks them"), "caption")
        super().__init__(
            parent,
            _("Send your changes"),
            caption,
            (self.texts, 1),
            self.private,
            text=_(
                "One small file with every decision of this copy, and the name of whoever made "
                "it. Your colleague drops it on their window."
            ),
            verb=_("Export…"),
            agree=lambda: None,
            size=(620, 460),
        )
        if assignments.own(project) and not changes.new_texts(project):  # The sender has them all.
            caption.hide()
            self.texts.hide()
            self.fit_height()
        self.ok.setFocus()

    def _cells(self, ids: list[int]) -> dict[int, Row]:
        def cell(key: int) -> Cell:
            text = self._texts[key]
            held = text.details.private and not self.private.isChecked()
            return Cell(text.title, note=_("Not to be shared") * text.details.private, struck=held)

        return {key: [cell(key)] for key in ids}

    def accept(self) -> None:
        session, project = self._session, self._session.project
        author = project.author * (project.author not in project.name)  # As in an assignment's.
        name = packages.plain_name(author, project.name, date.today().isoformat()) + SUFFIX
        kinds = f"{_('File of changes')} (*{SUFFIX})"
        if path := choose_destination(self, _("Send your changes"), name, kinds):
            terms = path, self.texts.ticked(), self.private.isChecked()
            task = Task.of_query(_("Saving {name}", name=path.name), changes.export_changes, *terms)
            session.run(task, partial(_report, session))
            super().accept()


def _report(session: Session, written: Written) -> None:
    session.notify(written.summary(), "good")
