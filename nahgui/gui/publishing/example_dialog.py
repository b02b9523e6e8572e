"""Copy a glossed example for a paper, as it will look."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from nahgui.errors import UserError
from nahgui.gui.preferences import preference, preferences
from nahgui.gui.publishing.proofs import Proofs, images
from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.widgets.basic import Choice, button, label, text_field
from nahgui.gui.widgets.dialogs import Dialog, form
from nahgui.gui.widgets.layout import STRETCH, panel, row, scrolling
from nahgui.i18n import _, n_
from nahgui.project import Project, publishing
from nahgui.project.layers import LAYERS
from nahgui.project.publishing import Options, Quoted

_REMEMBERED, _LISTED = "example_format", "example_abbreviations"
_MOST_COPIED = 50  # More than a paper quotes in a row.

Proof = tuple[Quoted, list[QImage]] | str  # Or why there is none.


def _proof(options: Options, resolution: float, project: Project) -> Proof:
    try:
        quoted = publishing.quote(project, options)
    except UserError as error:
        return str(error)
    return quoted, images([quoted.picture(resolution)])


class ExampleDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, beads: Sequence[int], side: int) -> None:
        if len(beads) > _MOST_COPIED:
            raise UserError(_("Up to {n} pairs can be copied. Export more.", n=_MOST_COPIED))
        self._session, self._beads, self._side = session, list(beads), side
        self._proof: Proof = _("Preparing the preview…")
        formats = {
            "word": _("For Word or LibreOffice"),
            "gb4e": "LaTeX: gb4e",
            "expex": "LaTeX: expex",
            "plain": _("Plain text"),
        }
        self.format = Choice(_("Format"), formats, preference(_REMEMBERED))
        spellings = {name: _(LAYERS[name]) for name in ("original", "normalised")}
        self.layer = Choice(_("Spelling"), spellings, session.layer)
        self.listed = QCheckBox(_("List the abbreviations"))
        self.listed.setChecked(preference(_LISTED) != "no")
        self.speakers = QCheckBox(_("Name the speakers"))
        self.private = QCheckBox(_("Include what is not to be shared"))
        self.proofs, self.told = Proofs(), label(tone="warn", wrap=True)
        self.explain = button(_("Abbreviations…"), self._explain)
        super().__init__(
            parent,
            _("Copy as an example"),
            row(self.format, self.layer, self.listed, self.speakers, STRETCH),
            (self.proofs, 1),
            self.told,
            self.private,
            verb=_("Copy"),
            agree=self._copy,
            size=(900, 460),
        )
        offer_manual(self, "example")
        self.buttons.insertWidget(0, self.explain)
        self.private.hide()
        self.format.chosen.connect(self._draw)
        self.layer.chosen.connect(self._look)
        for box in self.listed, self.speakers, self.private:
            box.clicked.connect(self._look)
        self._look()

    def _look(self) -> None:
        options = Options(
            beads=self._beads,
            side=self._side,
            layer=self.layer.value(),
            abbreviations=self.listed.isChecked(),
            speakers=self.speakers.isChecked(),
            private=self.private.isChecked(),
        )
        self.ok.setEnabled(False)
        self.body.activate()
        self._session.read(partial(_proof, options, self.proofs.resolution()), self._show)

    def _show(self, proof: Proof) -> None:
        self._proof = proof
        is_withholding = isinstance(proof, str) or proof[0].is_withholding
        self.private.setVisible(self.private.isChecked() or is_withholding)
        self.ok.setEnabled(not isinstance(proof, str))
        self._draw()

    def _text(self, quoted: Quoted) -> str:
        chosen = self.format.value()
        return quoted.latex(chosen) if chosen in ("gb4e", "expex") else quoted.plain()

    def _draw(self) -> None:
        if isinstance(self._proof, str):
            self.proofs.show_message(self._proof)
            self.explain.setEnabled(False)
            self.told.hide()
            return
        quoted, pages = self._proof
        chosen = self.format.value()
        self.proofs.show_proof(pages * (chosen == "word"), self._text(quoted), chosen != "plain")
        self.explain.setEnabled(bool(quoted.meanings))
        self.told.setText(" ".join(quoted.told))
        self.told.setVisible(bool(quoted.told))

    def _explain(self) -> None:
        assert not isinstance(self._proof, str)
        fields = {name: text_field(name, known) for name, known in self._proof[0].meanings.items()}

        def save() -> None:
            given = {name: field.text() for name, field in fields.items() if field.isModified()}
            publishing.set_meanings(self._session.project, given)
            self._look()

        listed = scrolling(panel(form(*fields.items())))
        text = _("What they stand for in this project's examples, dictionary and reading site.")
        size = 480, min(190 + 46 * len(fields), 560)
        Dialog(
            self, _("Abbreviations"), (listed, 1), verb=_("Save"), agree=save, text=text, size=size
        ).open()
        next((f for f in fields.values() if not f.text()), next(iter(fields.values()))).setFocus()

    def _copy(self) -> None:
        assert not isinstance(self._proof, str)
        quoted, content = self._proof[0], QMimeData()
        content.setText(self._text(quoted))
        if self.format.value() == "word":
            content.setHtml(quoted.html())
        QApplication.clipboard().setMimeData(content)
        preferences().setValue(_REMEMBERED, self.format.value())
        preferences().setValue(_LISTED, "yes" if self.listed.isChecked() else "no")
        self._session.notify(
            n_("Copied {n} example.", "Copied {n} examples.", len(quoted.examples))
        )
