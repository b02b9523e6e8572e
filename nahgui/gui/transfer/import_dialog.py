"""Import: the files on the left, and on the right each one as it was understood."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.texts.details import DetailsForm
from nahgui.gui.transfer import open_review
from nahgui.gui.transfer.apart import Apart
from nahgui.gui.transfer.plan_options import PlanOptions
from nahgui.gui.widgets.basic import button, label, tooltip
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.files import choose_files
from nahgui.gui.widgets.layout import STRETCH, column, panel, row
from nahgui.gui.widgets.pairs import side_columns
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_
from nahgui.project import TextDetails, shelf
from nahgui.project.transfer import import_preview, importing
from nahgui.project.transfer.import_preview import Preview
from nahgui.project.transfer.importing import Imported, Plan

_SHOWN_NOTICES = 3


def choose_corpus_files(parent: QWidget) -> list[Path]:
    suffixes = *import_preview.SUFFIXES, *import_preview.EXCHANGE_SUFFIXES, ".pdf"
    kinds = " ".join(f"*{suffix}" for suffix in suffixes)
    return choose_files(parent, _("Import"), f"{_('All files')} (*);;{_('Corpus files')} ({kinds})")


def _some(notices: Sequence[str], most: int) -> str:
    more = [_("… and {n:,} more", n=len(notices) - most)] * (len(notices) > most)
    return "\n".join([*notices[:most], *more])


def _shown_rows(seen: Preview) -> list[Row]:
    """A transcribed sentence has its morphemes and glosses under it, and then its reference."""
    if not seen.tiers:
        return list(seen.rows)
    rows: list[Row] = []
    for couple, (caption, glosses) in zip(seen.rows, seen.about, strict=True):
        text = f"{(own := couple[seen.tiers.side])}\n{glosses}".strip()
        spoken = Cell(text, (Mark(len(own), len(text), "muted"),) * bool(glosses))
        cells = spoken, Cell(couple[1 - seen.tiers.side], note=caption)
        rows.append(cells[::-1] if seen.tiers.side else cells)
    return rows


@dataclass(eq=False)
class _Item:
    plan: Plan
    seen: Preview | None = None  # None while it is being read.

    def details(self) -> list[TextDetails]:
        texts = self.seen.texts if self.seen else ()
        return [shelf.changed(details, **self.plan.overruled(len(texts))) for details in texts]


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
        self._session, self._parent = session, parent
        self._items: list[_Item] = []
        self._guessing = 0
        self.files = RowsView(_("Files"), [Column(lines=2)], self._cells, empty=_("Reading…"))
        self.options = PlanOptions(session)
        sides = side_columns(session.project, 3)
        self.rows = RowsView(_("Preview"), sides)
        self._columns = sides, side_columns(session.project, 6)
        self.taken = label(role="muted", wrap=True)
        self.notices = label(tone="warn", wrap=True)
        self.details = DetailsForm(session.project, wide=True)
        self.to_all = button(_("Use these details for all files"), self._share_details, "flat")
        self.again = QCheckBox(_("Also import what was imported before"))
        self.total = label(role="muted")
        buttons = row(
            button(_("Add files…"), lambda: self.add(choose_corpus_files(self))),
            button(_("Leave out"), self._leave_out),
        )
        files = panel(column((self.files, 1), buttons))
        files.setFixedWidth(270)
        sharing = row(self.details.private, self.options.by_title, STRETCH, self.to_all, spacing=18)
        self.right = panel(
            column(self.options, (self.rows, 1), self.taken, self.notices, self.details, sharing)
        )
        content = row(files, (self.right, 1), spacing=18)
        super().__init__(
            parent,
            _("Import"),
            (content, 1),
            verb=_("Import"),
            agree=self._import,
            size=(1160, 660),
        )
        offer_manual(self, "import")
        self.buttons.insertWidget(0, self.total)
        self.buttons.insertWidget(2, self.again)
        self.setAcceptDrops(True)
        self._apart = Apart(self, session)
        self.files.moved.connect(self._show)
        self.options.replanned.connect(self._replan)
        self.options.replanned.connect(self._share_tiers)
        self.details.edited.connect(self._describe)
        self.again.clicked.connect(self._show)
        self.files.setFocus()
        self.add(paths)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _read(
        self, paths: Sequence[Path], work: Callable[..., Any], done: Callable[..., Any]
    ) -> None:
        self._apart.run(work, done, not import_preview.is_light(paths), _("Reading files"))

    def add(self, paths: Sequence[Path]) -> None:
        known = {path for item in self._items for path in item.plan.paths}
        if paths := [path for path in paths if path not in known]:
            # A file that had no partner may find one now.
            lone = [
                i.plan for i in self._items if i.plan.kind == "monolingual" and not i.plan.details
            ]
            paths = [plan.paths[0] for plan in lone] + paths
            self._guessing += 1
            self._read(paths, partial(import_preview.guess, paths), partial(self._guessed, lone))
        self._show()

    def _guessed(self, lone: list[Plan], plans: list[Plan]) -> None:
        self._guessing -= 1
        self._replan(lone, plans)

    def _replan(self, old: Sequence[Plan], new: Sequence[Plan]) -> None:
        place = next(
            (n for n, item in enumerate(self._items) if item.plan in old), len(self._items)
        )
        items = [_Item(plan) for plan in new]
        self._items = [item for item in self._items if item.plan not in old]
        self._items[place:place] = items
        for item in items:
            self._preview(item)
        self.files.set_keys(list(self._items), place)
        self._show()

    def _preview(self, item: _Item) -> None:
        work = partial(import_preview.preview, item.plan)
        self._read(item.plan.paths, work, partial(self._previewed, item))

    def _share_tiers(self, old: Sequence[Plan], new: Sequence[Plan]) -> None:
        """A choice of tiers holds for the like files of the batch that have none of their own."""
        if not new[0].tiers or new[0].tiers == old[0].tiers:
            return
        choices = [new[0].tiers, old[0].tiers]
        for at, item in enumerate(self._items):
            view = item.seen.tiers if item.seen else None
            may_change = view is None or import_preview.choice_for(view.roles, choices)
            if item.plan.has_tiers and not item.plan.tiers and may_change:
                earlier = [choice for choice in item.plan.remembered if choice not in choices]
                self._items[at] = _Item(replace(item.plan, remembered=[choices[0], *earlier]))
                self._preview(self._items[at])
        self.files.set_keys(list(self._items), self.files.currentIndex().row())
        self._show()

    def _previewed(self, item: _Item, seen: Preview) -> None:
        if seen.is_review and self._items == [item]:
            self.reject()
            open_review(self._parent, self._session, item.plan.paths[0])
            return
        item.seen = seen
        self.files.reload()
        self._show()

    def _leave_out(self) -> None:
        if item := self.files.key():
            self._replan([item.plan], [])

    def _cells(self, items: list[_Item]) -> dict[_Item, Row]:
        def cell(item: _Item) -> Cell:
            if item.seen is None:
                return Cell(item.plan.name, note=_("Reading…"))
            if item.seen.refusal:
                return Cell(f"✕ {item.plan.name}", tone="bad", note=_("Cannot be imported"))
            return Cell(
                item.plan.name,
                note=_("Imported before") if item.seen.earlier else item.seen.summary(),
            )

        return {item: [cell(item)] for item in items}

    def _show(self) -> None:
        seen = [item.seen for item in self._items if item.seen]
        waiting = self._guessing or len(seen) < len(self._items)
        new = [
            each
            for each in seen
            if self.again.isChecked() or each.entries or len(each.earlier) < len(each.texts)
        ]
        adds = bool(new) or any(each.annotates for each in seen)
        self.ok.setEnabled(adds and not waiting and not any(each.refusal for each in seen))
        self.again.setVisible(any(each.earlier for each in seen))
        self.to_all.setVisible(len(self._items) > 1)
        self.total.setText(_("Reading…") if waiting else self._total(seen, new))
        self.files.empty = _("Reading…") if waiting else _("Drop files here.")
        item = self.files.key()
        self.right.setEnabled(item is not None)
        if item is None:
            self.options.hide()
            self.options.by_title.hide()
            self._show_rows(None)
            return
        self.options.show()
        self._show_options(item)
        self.details.setEnabled(bool(item.seen and item.seen.texts))
        for control in self.to_all, self.details.private:
            control.setEnabled(self.details.isEnabled())
        if item.seen:
            self.details.show_details(item.details())
        self._show_rows(item.seen)

    def _show_options(self, item: _Item) -> None:
        others = [i.plan for i in self._items if i is not item and i.plan.kind == "monolingual"]
        self.options.show_plan(item.plan, item.seen, others)

    @staticmethod
    def _total(seen: list[Preview], new: list[Preview]) -> str:
        if any(each.refusal for each in seen):
            return _("Correct or leave out each file marked ✕.")
        texts, entries = sum(len(each.texts) for each in new), sum(each.entries for each in new)
        pairs = sum(each.sizes[2] for each in new if not (each.plan.is_running or each.entries))
        parts = [n_("{n} text", "{n} texts", texts)] * bool(texts or not entries)
        parts += [n_("{n} pair", "{n} pairs", pairs)] * bool(pairs)
        return " · ".join(parts + [n_("{n} entry", "{n} entries", entries)] * bool(entries))

    def _show_rows(self, seen: Preview | None) -> None:
        self.rows.empty = seen.refusal if seen else ""
        if list(self.rows.keys) != (rows := _shown_rows(seen) if seen else []):
            self.rows.set_columns(self._columns[bool(seen and seen.about)])
            self.rows.set_keys(rows, 0)
        self.rows.viewport().update()
        taken = seen.taken if seen else ()
        self.taken.setText(_some(taken, _SHOWN_NOTICES))
        self.taken.setToolTip(tooltip(_some(taken, 40)))
        self.taken.setVisible(bool(taken))
        notices = [*seen.earlier, *seen.notices] if seen else []
        self.notices.setText(_some(notices, _SHOWN_NOTICES))
        self.notices.setToolTip(tooltip(_some(notices, 40)))
        self.notices.setVisible(bool(notices))

    def _describe(self) -> None:
        if item := self.files.key():
            item.plan = replace(item.plan, details={**item.plan.details, **self.details.changes})
            self._show_options(item)

    def _share_details(self) -> None:
        fields = self.details.fields
        shared: dict[str, str | bool] = {
            n: f.text() for n, f in fields.items() if n != "title" and f.text()
        }
        shared |= {"private": True} if self.details.private.isChecked() else {}
        for item in (item for item in self._items if item.plan.kind != "lexicon"):
            item.plan = replace(item.plan, details={**item.plan.details, **shared})
        self._show()
        self.total.setText(_("The details now apply to all files."))

    def _import(self) -> None:
        task = importing.importing([item.plan for item in self._items], self.again.isChecked())
        report = partial(_report, self._session, self._session.workspace)
        self._session.run(task, report, lane="import")


def _report(session: Session, begun_in: str, done: Imported) -> None:
    """The other notices were in the preview."""
    # One who went on to other work is left to it.
    if done.texts and session.workspace == begun_in:
        session.go("texts", text_id=done.texts[0])
    session.notify(" ".join([done.summary(), *done.warnings]), "warn" if done.warnings else "good")
