"""Export: what to make, of which pairs, with their count before anything is written."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from nahgui.gui.preferences import preference, preferences
from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.transfer.apart import Apart
from nahgui.gui.widgets.basic import Choice, label
from nahgui.gui.widgets.captions import short
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.checklist import Checklist
from nahgui.gui.widgets.citing import ReferenceField
from nahgui.gui.widgets.dialogs import Dialog, confirm, form
from nahgui.gui.widgets.files import choose_destination
from nahgui.gui.widgets.layout import STRETCH, column, panel, row
from nahgui.gui.widgets.pairs import side_columns
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, translated
from nahgui.project import corpus
from nahgui.project.layers import LAYERS, Layer
from nahgui.project.testsets import frozen, splits
from nahgui.project.transfer import exporting, releasing, review_workbook
from nahgui.project.transfer.exporting import (
    FORMATS,
    NOT_REJECTED,
    PARTS,
    TIERED,
    Exported,
    Foretaste,
)

_REMEMBERED = "export_format"
Portion = tuple[str | None, int | None, int | None]  # A part, a split and a frozen test set.


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, texts: Sequence[int] = ()) -> None:
        self._session, project = session, session.project
        kinds = translated(FORMATS | exporting.LEXICON_FORMATS)
        kinds |= {"review": _("Review workbook, for a colleague"), "release": _("Release folder")}
        titles: dict[Any, str] = {None: _("All texts")}
        if len(texts) > 1:
            titles[tuple(texts)] = _("The {n:,} selected texts", n=len(texts))
        self._titles = titles | {(t.id,): t.title for t in corpus.texts(project)}
        self._monolingual = {(t.id,) for t in corpus.texts(project) if t.details.monolingual}
        dialects: dict[Any, str] = {None: _("All dialects")}
        dialects |= {(name,): name for name in corpus.dialects(project)}
        states = {
            NOT_REJECTED: _("All but the rejected"),
            ("confirmed",): _("Confirmed pairs"),
            ("proposed", "edited"): _("Not yet judged"),
            ("rejected",): _("Rejected pairs"),
            (*NOT_REJECTED, "rejected"): _("All pairs"),
        }
        self.kind = Choice(_("Format"), kinds, preference(_REMEMBERED, "xlsx"))
        self.split = Choice(_("Data split"))
        self.texts = Choice(_("Texts"), self._titles, tuple(texts) or None)
        self.dialects = Choice(_("Dialect"), dialects)
        self.states = Choice(_("Review state"), states)
        self.layer = Choice(_("Spelling"), translated(LAYERS), session.layer)
        self.at = ReferenceField()
        self._cells: dict[str, str] = {}  # The first of each other column.
        titled = [Column(_("Other columns to publish"), 220), Column(_("For example"))]
        self.columns = Checklist(_("Other columns to publish"), titled, self._column_rows)
        self.private = QCheckBox(_("Include what is not to be shared"))
        self.one_sided = QCheckBox(_("Include text that has no partner"))
        self.pseudonyms = QCheckBox(_("Number the speakers, in place of their names"))
        self.hint = label(role="muted", wrap=True)
        self.count, self.withheld = label(role="heading"), label(tone="warn", wrap=True)
        sides = side_columns(project, 3)
        self.rows = RowsView(
            _("Preview"),
            sides,
        )
        choices = self.kind, self.split, self.texts, self.dialects, self.states, self.layer
        controls = *choices[:4], self.at, *choices[4:]
        fields = form(*((control.accessibleName(), control) for control in controls))
        ticks = self.one_sided, self.pseudonyms, self.private
        left = panel(column(fields, *ticks, self.hint, STRETCH, spacing=12))
        left.setFixedWidth(440)
        right = column(self.count, self.withheld, (self.rows, 1), (self.columns, 1))
        content = row(left, (right, 1), spacing=22)
        super().__init__(
            parent,
            _("Export"),
            (content, 1),
            verb=_("Export…"),
            agree=lambda: None,
            size=(1060, 560),
        )
        offer_manual(self, "export")
        self.private.setVisible(any(text.details.private for text in corpus.texts(project)))
        for choice in choices:
            choice.chosen.connect(self._count)
        self.columns.hide()
        self._counted_for: exporting.Choice | None = None
        self.at.searched.connect(self._narrow)
        for tick in ticks:
            tick.clicked.connect(self._count)
        self._apart = Apart(self, session)
        self.kind.setFocus()
        self._count()

    def _portions(self, kind: str) -> dict[Portion, str]:
        project = self._session.project
        known = splits.splits(project)[::-1]
        whole: dict[Portion, str] = {(None, None, None): _("The whole corpus")}
        if kind == "release":
            return {(None, split.id, None): split.name for split in known} or whole
        for split in known:
            if kind not in ("txt", "review"):
                whole[None, split.id, None] = _("{split}: all three parts", split=split.name)
            whole |= {
                (n, split.id, None): f"{split.name}: {_(title)}" for n, title in PARTS.items()
            }
        for kept in frozen.frozen_sets(project) if kind != "review" else ():
            whole[None, None, kept.id] = _("Frozen: {name}", name=kept.name)
        return whole

    def _choice(self) -> exporting.Choice:
        layer: Layer = "original" if self.kind.value() == "review" else self.layer.value()
        filters = self.texts.value(), self.dialects.value(), self.states.value()
        choice = exporting.Choice(*filters, layer, self.private.isChecked(), *self.split.value())
        one_sided = self.one_sided.isEnabled() and self.one_sided.isChecked()
        choice = replace(choice, one_sided=one_sided, at=self.at.text().strip())
        return replace(choice, pseudonyms=self._is_anonymous()).for_format(self.kind.value())

    def _is_anonymous(self) -> bool:
        is_asked = self.pseudonyms.isEnabled() and self.pseudonyms.isChecked()
        return is_asked or self.kind.value() == "release"

    def _narrow(self) -> None:
        if self._choice() != self._counted_for:
            self._count()

    def _column_rows(self, titles: list[str]) -> dict[str, Row]:
        return {t: (t, Cell(short(self._cells[t], 80), tone="muted")) for t in titles}

    def _show_columns(self, cells: dict[str, str]) -> None:
        """None is ticked at first: notes and addresses may name people."""
        ticked, self._cells = self.columns.ticked(), cells
        self.columns.show_rows(list(cells), cells.keys() - ticked)
        self.columns.setVisible(bool(cells) and self._is_anonymous())

    def _count(self) -> None:
        kind = self.kind.value()
        for control in self.split, self.texts, self.dialects, self.at, self.states:
            control.setEnabled(kind != "lift")
        self.layer.setEnabled(kind not in ("review", "lift"))
        self.pseudonyms.setEnabled(kind not in ("txt", "lift", "review", "release"))
        hidden = () if kind in TIERED else self._monolingual
        self.texts.set_options({key: t for key, t in self._titles.items() if key not in hidden})
        self.split.set_options(self._portions(kind))
        is_optional = kind not in ("review", "lift", *TIERED)
        self.one_sided.setVisible(kind not in TIERED)
        self.one_sided.setEnabled(is_optional and not any(self.split.value()))
        hints = {
            **dict.fromkeys(
                TIERED,
                _(
                    "Each sentence goes with its translation, speaker, times and reference, also "
                    "if it is not translated yet. In the original spelling it has its glosses too."
                ),
            ),
            "lift": _("The whole lexicon, with its senses, allomorphs and examples."),
            "txt": _("Line n of each file is the same pair. A third file has the pairs' ids."),
            "review": _(
                "Your colleague corrects the texts and gives verdicts in Excel. When the workbook "
                "comes back, drop it on this window to see its changes and take them in."
            ),
            "release": _(
                "A new folder with the splits, the frozen test sets, the gold standards, checksums "
                "and a datasheet of sources, licences and counts."
            ),
        }
        self.hint.setText(
            hints.get(
                kind, _("Each pair goes with its id, its text's details and its review state.")
            )
        )
        choice = self._counted_for = self._choice()
        self.ok.setEnabled(False)
        if self._is_anonymous():
            self._session.read(partial(exporting.other_columns, choice=choice), self._show_columns)
        else:
            self.columns.hide()
        self.rows.empty = self.at.problem() or _("No pair matches these choices.")
        if kind == "lift":
            self.rows.empty = _("The lexicon has no entries yet.")
        elif self.at.problem():
            self._counted(choice, Foretaste(0, 0, 0, []))
            return
        self.count.setText(_("Counting…"))
        taste = exporting.lexicon_foretaste if kind == "lift" else exporting.foretaste
        work = partial(taste, choice=choice)
        held = bool(choice.part or choice.frozen)
        is_whole_split = bool(choice.split) and not choice.part
        heavy = (
            choice.part in ("train", "dev")
            or is_whole_split
            or (held and corpus.is_large(self._session.project))
        )
        self._apart.cancel()
        self._apart.run(work, partial(self._counted, choice), heavy, _("Counting…"))

    def _counted(self, choice: exporting.Choice, found: Foretaste) -> None:
        if choice != self._choice() or found.of_entries != (self.kind.value() == "lift"):
            return
        self.count.setText(found.counted())
        self.withheld.setText(found.left_out())
        self.withheld.setVisible(bool(self.withheld.text()))
        self.private.setVisible(self.private.isVisibleTo(self) or bool(found.withheld))
        self.rows.set_keys(found.rows, 0)
        self.ok.setEnabled(found.pairs > 0)

    def accept(self) -> None:
        """Cancelling the choice of a file comes back to this dialog."""
        kind, project = self.kind.value(), self._session.project
        suffix = {"review": ".xlsx", "release": ""}.get(kind, f".{kind}")
        name = {
            "review": _("{project} for review", project=project.name),
            "release": _("{project} release", project=project.name),
        }.get(kind, project.name)
        kinds = f"{self.kind.currentText()} (*{suffix})" if suffix else ""
        chosen = choose_destination(self, _("Export"), name + suffix, kinds)
        if chosen is None:
            return
        path = (
            chosen
            if chosen.suffix.lower() == suffix or not suffix
            else chosen.with_name(chosen.name + suffix)
        )
        files = exporting.foreign_files(path, project.languages) if suffix else []
        files += [path] * (path != chosen and path.is_file())
        # The system's dialog has asked only about the name that was typed.
        if taken := [file.name for file in files]:
            start = partial(self._start, path)
            confirm(self, _("Replace these files?"), "\n".join(taken), _("Replace"), start)
        else:
            self._start(path)

    def _start(self, path: Path) -> None:
        kind, session = self.kind.value(), self._session
        writers: dict[str, exporting.Write] = {
            "review": review_workbook.send,
            "release": releasing.release,
        }
        write = writers.get(kind, partial(exporting.export, overwrite=True))
        choice = replace(self._choice(), columns=self.columns.ticked())
        task = exporting.in_background(write, path, choice)
        preferences().setValue(_REMEMBERED, kind)
        session.run(task, partial(_report, session))
        super().accept()


def _report(session: Session, done: Exported) -> None:
    session.notify(done.summary(), "good")
