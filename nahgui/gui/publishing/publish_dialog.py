"""Publish: what to make, and its first pages before anything is written."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QCheckBox, QWidget

from nahgui.errors import UserError
from nahgui.formats.publishing.seal import NotOurs
from nahgui.formats.publishing.site import check_folder
from nahgui.gui.preferences import preference, preferences
from nahgui.gui.publishing.proofs import Proofs, images
from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.widgets.basic import Choice, button, label, text_field
from nahgui.gui.widgets.citing import ReferenceField
from nahgui.gui.widgets.dialogs import Dialog, confirm, form
from nahgui.gui.widgets.files import choose_destination, choose_folder
from nahgui.gui.widgets.layout import STRETCH, column, panel, row
from nahgui.i18n import N_, _
from nahgui.project import Project, corpus, publishing
from nahgui.project.layers import LAYERS
from nahgui.project.publishing import Options, Published, writing
from nahgui.project.publishing.writing import KINDS, Kind, Preview

_HINTS: dict[Kind, str] = {
    "edition": N_("Only spellings that were accepted are printed. Unreviewed pairs are marked."),
    "dictionary": N_("In the alphabet, letters such as ch and tl stand in order, between spaces."),
    "site": N_(
        "A folder of pages that works from a USB stick and on a phone, with no network. Readers "
        "search in any spelling, and tap a word to see its gloss."
    ),
    "tei": N_("XML for archives, with both spellings, folio breaks and alignment links."),
}
_REMEMBERED = "kind", "suffix", "layout_choice", "paper"
_PAUSE_MS = 250  # After typing.

Proof = tuple[Preview, list[QImage]] | str  # Or why there is none.


def _proof(kind: Kind, options: Options, resolution: float, project: Project) -> Proof:
    try:
        found = publishing.preview(project, kind, options)
    except UserError as error:
        return str(error)
    return found, images(found.pictures(resolution))


def _show_file(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


class PublishDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, texts: Sequence[int] = (), kind: str = ""
    ) -> None:
        self._session, project = session, session.project
        titles: dict[Any, str] = {None: _("All texts")}
        if len(texts) > 1:
            titles[tuple(texts)] = _("The {n:,} selected texts", n=len(texts))
        titles |= {(text.id,): text.title for text in corpus.texts(project)}
        self.kind = Choice(_("Publication"), {name: _(KINDS[name]) for name in _HINTS})
        self.suffix = Choice(_("Format"), {".pdf": "PDF", ".docx": "Word (DOCX)"})
        self.texts = Choice(_("Texts"), titles, tuple(texts) or None)
        self.at, self.title = ReferenceField(), text_field(_("Title"))
        spellings = {name: _(LAYERS[name]) for name in ("original", "normalised")}
        self.layer = Choice(_("Spelling"), spellings, session.layer)
        layouts = {"columns": _("Side by side"), "interleaved": _("Under each passage")}
        self.layout_choice = Choice(_("Translation"), layouts)
        self.paper = Choice(_("Paper"), {"letter": _("Letter size"), "a4": "A4"})
        self.alphabet = text_field(_("Alphabet"), publishing.alphabet(project))
        self.alphabet.setCursorPosition(0)
        for name in _REMEMBERED:
            getattr(self, name).set_value(preference(f"publish_{name}"))
        self.kind.set_value(kind)
        self.speakers = QCheckBox(_("Name the speakers"))
        self.private = QCheckBox(_("Include what is not to be shared"))
        self._shown_for: dict[QWidget, Sequence[Kind]] = {
            self.kind: list(_HINTS),
            self.suffix: ("edition", "dictionary"),
            self.texts: ("edition", "site", "tei"),
            self.at: ("edition", "site", "tei"),
            self.title: list(_HINTS),
            self.alphabet: ("dictionary",),
            self.layer: ("edition", "dictionary", "site"),
            self.layout_choice: ("edition",),
            self.paper: ("edition", "dictionary"),
        }
        self._fields = form(*((control.accessibleName(), control) for control in self._shown_for))
        self.hint, self.count = label(role="muted", wrap=True), label(role="heading")
        self.told, self.proofs = label(tone="warn", wrap=True), Proofs()
        self._turned_to = 0
        self.trial = button(_("Try it in the browser"), self._try)
        left = panel(column(self._fields, self.speakers, self.private, self.hint, STRETCH))
        left.setFixedWidth(390)
        right = column(row(self.count, STRETCH, self.trial), self.told, (self.proofs, 1))
        content = row(left, (right, 1), spacing=22)
        super().__init__(
            parent,
            _("Publish"),
            (content, 1),
            verb=_("Publish…"),
            agree=lambda: None,
            size=(1160, 690),
        )
        offer_manual(self, "publish")
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._look)
        for control in self._shown_for:
            if isinstance(control, Choice):
                control.chosen.connect(self._look)
        for field in self.at, self.title, self.alphabet:
            field.textChanged.connect(lambda: self._pause.start(_PAUSE_MS))
        self.speakers.clicked.connect(self._look)
        self.private.clicked.connect(self._look)
        self.private.setVisible(any(text.details.private for text in corpus.texts(project)))
        self.kind.setFocus()
        self._look()

    def _options(self) -> Options:
        of_texts = self.kind.value() != "dictionary"
        return Options(
            texts=self.texts.value(),
            at=self.at.text().strip() * of_texts,
            title=self.title.text(),
            layer=self.layer.value(),
            layout=self.layout_choice.value(),
            paper=self.paper.value(),
            alphabet=self.alphabet.text().strip() or self._session.project.profiles[0].alphabet,
            speakers=self.speakers.isChecked(),
            private=self.private.isChecked(),
        )

    def _usual_title(self) -> str:
        is_one = self.kind.value() in ("edition", "tei") and len(self.texts.value() or ()) == 1
        return self.texts.currentText() if is_one else self._session.project.name

    def _look(self) -> None:
        kind = self.kind.value()
        for control, kinds in self._shown_for.items():
            self._fields.setRowVisible(control, kind in kinds)
        self.trial.setVisible(kind == "site")
        self.hint.setText(_(_HINTS[kind]))
        self.title.setPlaceholderText(self._usual_title())
        self.ok.setEnabled(False)
        self.body.activate()
        work = partial(_proof, kind, self._options(), self.proofs.resolution())
        self._session.read(work, self._show)

    def _show(self, proof: Proof) -> None:
        for control in self.ok, self.trial:
            control.setEnabled(not isinstance(proof, str))
        if isinstance(proof, str):
            self.count.clear()
            self.told.hide()
            self.proofs.show_message(proof)
            return
        found, pages = proof
        self.count.setText(found.size)
        self.told.setText(" ".join(found.told))
        self.told.setVisible(bool(found.told))
        self.private.setVisible(self.private.isVisibleTo(self) or found.is_withholding)
        self.proofs.show_proof(pages, found.text)
        # A cover shows nothing of the choices but the title.
        page = int(found.has_cover and not self.title.hasFocus())
        if page != self._turned_to:
            self._turned_to = page
            self.proofs.turn_to(page)

    def _try(self) -> None:
        self._session.read(partial(writing.trial_site, options=self._options()), _show_file)

    def accept(self) -> None:
        """Cancelling the choice of a file comes back to this dialog."""
        kind = self.kind.value()
        title = self.title.text().strip() or self._usual_title()
        name = re.sub(r'[\\/:*?"<>|]+', " ", title)[:80].strip(" .")
        if kind == "site":
            self._choose_folder(name)
            return
        suffix = ".xml" if kind == "tei" else self.suffix.value()
        name = _("{project} dictionary", project=name) if kind == "dictionary" else name
        kinds = f"{suffix[1:].upper()} (*{suffix})"
        if path := choose_destination(self, _("Publish"), name + suffix, kinds):
            # The system's dialog has asked only about the name that was typed.
            is_named = path.suffix.lower() in writing.SUFFIXES[kind]
            self._start(path if is_named else path.with_name(path.name + suffix), is_named)

    def _choose_folder(self, name: str) -> None:
        if not (chosen := choose_folder(self, _("The site's folder, or where to make it"))):
            return
        folder = writing.site_folder(chosen, _("{project} site", project=name))
        try:
            check_folder(folder)
        except NotOurs as error:
            start = partial(self._start, folder, True)
            confirm(
                self, _("Replace these files?"), str(error), _("Replace"), start
            ).cancel.setFocus()
        else:
            self._start(folder, False)

    def _start(self, path: Path, overwrite: bool) -> None:
        session, kind = self._session, self.kind.value()
        for name in _REMEMBERED:
            preferences().setValue(f"publish_{name}", getattr(self, name).value())
        if kind == "dictionary" and self.alphabet.isModified():
            session.attempt(publishing.set_alphabet, session.project, self.alphabet.text())
        task = writing.in_background(kind, path, self._options(), overwrite)
        session.run(task, partial(_report, session), quiet=True)
        super().accept()


def _report(session: Session, done: Published) -> None:
    session.notify(done.summary(), "warn" if done.told else "good")
