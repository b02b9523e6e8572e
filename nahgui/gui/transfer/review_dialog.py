"""A returned review workbook, shown as the changes that it would make."""

from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from nahgui.gui.session import Session
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.checklist import Checklist
from nahgui.gui.widgets.dialogs import Dialog, form
from nahgui.gui.widgets.files import choose_file
from nahgui.gui.widgets.layout import row
from nahgui.gui.widgets.pairs import side_columns, state_cell
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_
from nahgui.project.transfer import review_workbook
from nahgui.project.transfer.review_workbook import Comparison


def take_in(parent: QWidget, session: Session, path: Path | None) -> None:
    kinds = f"{_('Excel workbook')} (*.xlsx)"
    if path := path or choose_file(parent, _("Take in a review workbook"), kinds):
        window = parent.window()
        session.run(
            review_workbook.comparing(path),
            lambda found: ReviewDialog(window, session, found).open(),
        )


def _difference(old: str, new: str) -> Cell:
    """One text, with the words that go in brackets and those that come highlighted."""
    before, after = old.split(), new.split()
    parts: list[tuple[str, str]] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag in ("replace", "delete"):
            parts.append((f"⟦{' '.join(before[start:end])}⟧", "bad"))
        if new_start < new_end:
            parts.append((" ".join(after[new_start:new_end]), "" if tag == "equal" else "good"))
    ends = accumulate(len(text) + 1 for text, _tone in parts)
    marks = [
        Mark(end - len(text) - 1, end - 1, tone)
        for (text, tone), end in zip(parts, ends, strict=True)
        if tone
    ]
    return Cell(" ".join(text for text, _tone in parts), marks)


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, found: Comparison) -> None:
        self._session, self._revisions = session, found.revisions
        self._verdicts = found.verdicts
        disputed = [n for n, revision in enumerate(found.revisions) if revision.conflict]
        sides = side_columns(session.project, 20)
        columns = [
            Column(_("Row"), 140 if disputed else 60),
            *sides,
            Column(_("Verdict"), 130),
            Column(_("Note"), 160, lines=6),
        ]
        self.rows = Checklist(_("Changes"), columns, self._cells)
        self.rows.show_rows(range(len(found.revisions)), left_out=disputed)
        self.rows.toggled.connect(self._count)
        self.reviewer = QLineEdit(placeholderText=session.project.author)
        hint = label(_("Space takes or leaves a change."), "muted")
        conflicts = n_(
            "{n} pair has also changed here since it was sent, so its change is not ticked.",
            "{n} pairs have also changed here since they were sent, so theirs are not ticked.",
            len(disputed),
        )
        notices = [conflicts] * bool(disputed) + found.told_verdicts() + found.notices
        super().__init__(
            parent,
            _("Changes in {name}", name=found.name),
            (self.rows, 1),
            *[label("\n".join(notices), tone="warn", wrap=True)] * bool(notices),
            row((hint, 2), (form((_("Reviewed by"), self.reviewer)), 1)),
            text=_("Words in ⟦brackets⟧ would be removed, and the other highlighted words added."),
            agree=self._accept,
            size=(1160, 620),
        )
        offer_manual(self, "workbook")
        self.rows.setFocus()
        self._count()

    def _cells(self, numbers: list[int]) -> dict[int, Row]:
        return {number: self._row(number) for number in numbers}

    def _row(self, number: int) -> Row:
        revision = self._revisions[number]
        here, returned = revision.here, revision.returned
        is_judged = returned.verdict or returned[:3] != here[:3]
        verdict = state_cell(returned.verdict or "edited") if is_judged else Cell("")
        was = (
            _("was {state}", state=_(review_workbook.VERDICTS[here.verdict]))
            if here.verdict not in ("", returned.verdict)
            else ""
        )
        return (
            Cell(str(revision.row), note=_("Also changed here") * revision.conflict),
            _difference(here.source, returned.source),
            _difference(here.target, returned.target),
            Cell(verdict.text, tone=verdict.tone, note=was),
            _difference(here.note, returned.note),
        )

    def _count(self) -> None:
        rows = (self._revisions[number].row for number in self.rows.ticked())
        count = len({*rows, *(verdict.row for verdict in self._verdicts)})
        self.set_verb(n_("Take in {n} change", "Take in {n} changes", count), enabled=count > 0)

    def _accept(self) -> None:
        taken = [self._revisions[number] for number in self.rows.ticked()]
        reviewer = self.reviewer.text().strip()
        self._session.run(review_workbook.accepting(taken, reviewer, self._verdicts))
