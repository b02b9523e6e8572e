"""A PDF before it is imported: what each block was taken for, to be corrected, and its pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from nahgui.errors import UserError
from nahgui.formats.books.pdf.corrections import Correction, Corrections, chosen_pages
from nahgui.formats.books.pdf.pages import Role
from nahgui.formats.books.pdf.sorting import SIDES, Block, Sorted
from nahgui.gui.page import add_command
from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.transfer.marked_page import KEYS, MarkedPage
from nahgui.gui.widgets.basic import label, number
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.layout import STRETCH, row
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Project, quoting
from nahgui.project.transfer import import_preview
from nahgui.project.transfer.importing import Plan

_SIZE = 1160, 690  # It fits a screen of 1366×768.
_LIST_WIDTH = 330


def _attempt(work: Callable[[Project], object], project: Project) -> object:
    """Its result, or why there is none."""
    try:
        return work(project)
    except (UserError, OSError) as error:
        return str(error)


def _sort(plan: Plan, path: Path, project: Project) -> tuple[Sorted, str]:
    """Pages in one language are shown too, with the refusal, so that others can be chosen."""
    try:
        return import_preview.pages_of(plan, path, project), ""
    except UserError as error:
        whole = replace(plan.with_corrections(path, Corrections()), kind="monolingual")
        return import_preview.pages_of(whole, path, project), str(error)


class PagesDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        plan: Plan,
        path: Path,
        correct: Callable[[Corrections], object],
    ) -> None:
        self._session, self._plan, self._path, self._correct = session, plan, path, correct
        self._history = [plan.pdfs[path].corrections]
        self._book: Sorted | None = None
        self._sorted_for: str | None = None  # The choice of pages that `_book` was sorted for.
        self._blocks: list[Block] = []
        self._shown = -1
        names = (profile.name for profile in session.project.profiles)
        self._titles = {role: _(role.value) for role in Role} | dict(zip(SIDES, names, strict=True))

        self.list = RowsView(_("Blocks"), [Column(lines=2)], self._cells, empty=_("Reading…"))
        self.list.setFixedWidth(_LIST_WIDTH)
        self.sheet = MarkedPage(self._titles)
        self.area = QScrollArea(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.area.setAccessibleName(_("The page"))
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setWidget(self.sheet)
        self.page = number(_("Page"), 1, 1, 1)
        self.page.setKeyboardTracking(False)
        self.caption = label(role="muted")
        self.pages = QLineEdit(self._said.pages, placeholderText=_("All, or such as 7-120, 130"))
        self.pages.setAccessibleName(_("Pages to read"))
        self.pages.setFixedWidth(220)
        top = row(
            label(_("Page")),
            self.page,
            self.caption,
            STRETCH,
            label(_("Pages to read")),
            self.pages,
        )
        content = row(self.list, (self.area, 1), spacing=14)
        super().__init__(
            parent,
            path.name,
            top,
            (content, 1),
            verb=_("Use these choices"),
            agree=self._agree_to,
            size=_SIZE,
        )
        offer_manual(self, "pages")
        self._add_commands()
        self.list.moved.connect(self._show_chosen)
        self.sheet.picked.connect(self.list.select_row)
        self.page.valueChanged.connect(self._turn)
        self.pages.editingFinished.connect(self._choose_pages)
        self.list.setFocus()
        self._reread()

    def _add_commands(self) -> None:
        own = (
            self._plan.side
            if self._plan.kind == "monolingual"
            else self._plan.paths.index(self._path)
        )
        roles = [role for role in Role if self._plan.kind == "book" or role is not SIDES[1 - own]]
        about_block = [
            *(
                add_command(self, self._titles[r], KEYS[r], partial(self._take_for, r))
                for r in roles
            ),
            add_command(self, _("The same for all like it"), "T", self._extend),
        ]
        others = [
            add_command(self, _("Previous page"), "Left", self.page.stepDown),
            add_command(self, _("Next page"), "Right", self.page.stepUp),
            add_command(self, _("Begin here"), "I", partial(self._end_here, 0)),
            add_command(self, _("End here"), "F", partial(self._end_here, 1)),
            add_command(self, _("Undo"), "Ctrl+Z", self._undo),
        ]
        for widget in self.sheet, self.list:
            widget.addActions(about_block)
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.body.insertWidget(self.body.indexOf(self.problem), KeyBar(about_block))
        self.buttons.insertWidget(0, KeyBar(others), 100)

    @property
    def _said(self) -> Corrections:
        return self._history[-1]

    def _say(self, corrections: Corrections) -> None:
        if corrections != self._said:
            self._history.append(corrections)
            self._reread()

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._reread()

    def _chosen(self) -> Block | None:
        return self._blocks[self.list.row()] if self.list.key() is not None else None

    def _take_for(self, role: Role) -> None:
        if block := self._chosen():
            # At once, so that the next key finds it so.
            self._blocks[self.list.row()] = replace(block, role=role)
            self._say(replace(self._said, blocks=(*self._said.blocks, Correction(block.box, role))))

    def _extend(self) -> None:
        if block := self._chosen():
            wide = Correction(block.box, block.role, all_like_it=True, taken_for=block.taken_for)
            others = (each for each in self._said.blocks if each.box != block.box)
            self._say(replace(self._said, blocks=(*others, wide)))

    def _choose_pages(self) -> None:
        try:
            self._checked_pages()
        except UserError as error:
            self.show_problem(str(error))

    def _checked_pages(self) -> None:
        if self._book:
            chosen_pages(self.pages.text(), len(self._book.layout.pages))
            self.show_problem("")
            self._say(replace(self._said, pages=self.pages.text().strip()))

    def _end_here(self, end: int) -> None:
        """The first page, or the last."""
        if self._book:
            count, here = len(self._book.layout.pages), self.page.value()
            chosen = chosen_pages(self._said.pages, count)
            first, last = min(chosen) + 1, max(chosen) + 1
            first, last = (
                (first if first <= here else 1, here)
                if end
                else (here, last if last >= here else count)
            )
            self._say(replace(self._said, pages=f"{first}-{last}"))

    def _agree_to(self) -> None:
        self._checked_pages()
        if self._said != self._history[0]:
            self._correct(self._said)

    def _reread(self) -> None:
        said, book = self._said, self._book
        self.pages.setText(said.pages)
        if book and said.pages == self._sorted_for:
            self._session.read(lambda _project: (book.corrected(said.blocks), ""), self._sorted)
        else:
            work = partial(_sort, self._plan.with_corrections(self._path, said), self._path)
            self._session.read(partial(_attempt, work), self._sorted)

    def _sorted(self, found: tuple[Sorted, str] | str) -> None:
        self.show_problem(found if isinstance(found, str) else found[1])
        if not isinstance(found, str):
            self._book, self._sorted_for = found[0], None if found[1] else self._said.pages
            self.page.setMaximum(len(self._book.layout.pages))
            self.page.setSuffix(f" / {self.page.maximum()}")
            if self._shown < 0:  # Past the cover, to where there is something to check.
                texts = [
                    n
                    for n, roles in enumerate(self._book.roles)
                    if roles.count(SIDES[0]) + roles.count(SIDES[1]) > 10
                ]
                self.page.setValue(min(texts, default=0) + 1)
            self._turn()

    def _turn(self) -> None:
        if not self._book:
            return
        at = self.page.value() - 1
        turned, self._shown = at != self._shown, at
        self._blocks = self._book.blocks(at)
        printed = "–".join(self._book.layout.pages[at].numbers)
        parts = [_("printed as {number}", number=printed)] * bool(printed)
        parts += [_("not among the pages to read")] * (at not in self._book.chosen)
        self.caption.setText("  ·  ".join(parts))
        self.list.empty = _("This page has no text.")
        self.list.set_keys(range(len(self._blocks)), 0 if turned else None)
        self._show_chosen()
        if turned:
            room = (
                self.width()
                - self.list.width()
                - 80
                - self.area.verticalScrollBar().sizeHint().width()
            )
            width = round(max(room, 300) * self.devicePixelRatioF())
            draw = partial(_attempt, lambda _project: quoting.page_image(self._path, at, width))
            self._session.read(draw, self._drawn)

    def _drawn(self, drawn: tuple[np.ndarray, float] | str) -> None:
        if isinstance(drawn, str):
            self.show_problem(drawn)
        else:
            self.sheet.show_image(*drawn)
            self._show_chosen()

    def _show_chosen(self) -> None:
        self.sheet.show_blocks(self._blocks, self.list.row())
        if self._chosen():
            frame = self.sheet.frame(self.list.row())
            self.area.ensureVisible(
                *frame.center().toPoint().toTuple(),
                0,
                min(round(frame.height() / 2) + 30, self.area.height() // 2),
            )

    def _cells(self, numbers: list[int]) -> dict[int, Row]:
        def cell(block: Block) -> Cell:
            note = f"{KEYS[block.role]}  {self._titles[block.role]}"
            note += f"  ·  {_('corrected')}" * block.corrected
            return Cell(block.text, tone="text" if block.role in SIDES else "muted", note=note)

        return {at: [cell(self._blocks[at])] for at in numbers if at < len(self._blocks)}
