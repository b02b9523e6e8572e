"""A returned review workbook, shown as the changes that it would make."""

from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from nahgui.gui.page import add_command
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import label, row
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.dialogs import Dialog, choose_file, form
from nahgui.gui.widgets.pairs import state_cell
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import Column, Row, RowsView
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
        self._taken = {n for n, revision in enumerate(found.revisions) if not revision.conflict}
        sides = [Column(each.name, corpus=True, lines=20) for each in session.project.profiles]
        columns = [
            Column(_("Row"), 140 if any(r.conflict for r in found.revisions) else 80),
            *sides,
            Column(_("Verdict"), 130),
            Column(_("Note"), 160, lines=6),
        ]
        self.rows = RowsView(
            _("Changes"), columns, self._cells, multiple=True, empty=_("Nothing would change.")
        )
        self.rows.set_keys(range(len(found.revisions)), 0)
        self.reviewer = QLineEdit(placeholderText=session.project.author)
        toggle = add_command(self.rows, _("Take or leave this change"), "Space", self._toggle)
        self.rows.doubleClicked.connect(self._toggle)
        disputed = len(found.revisions) - len(self._taken)
        conflicts = n_(
            "{n} pair has also changed here since it was sent, so its change is not ticked.",
            "{n} pairs have also changed here since they were sent, so theirs are not ticked.",
            disputed,
        )
        notices = [conflicts] * bool(disputed) + found.notices
        super().__init__(
            parent,
            _("Changes in {name}", name=found.name),
            (self.rows, 1),
            *[label("\n".join(notices), tone="warn", wrap=True)] * bool(notices),
            row((KeyBar([toggle]), 2), (form((_("Reviewed by"), self.reviewer)), 1)),
            text=_("Words in ⟦brackets⟧ would be removed, and the other highlighted words added."),
            agree=self._accept,
            size=(1160, 620),
        )
        self.rows.setFocus()
        self._count()

    def _cells(self, numbers: list[int]) -> dict[int, Row]:
        return {number: self._row(number) for number in numbers}

    def _row(self, number: int) -> Row:
        revision, taken = self._revisions[number], number in self._taken
        here, returned = revision.here, revision.returned
        verdict = state_cell(
            returned.verdict or ("proposed" if returned[:3] == here[:3] else "edited")
        )
        was = (
            _("was {state}", state=_(review_workbook.VERDICTS[here.verdict]))
            if here.verdict not in ("", returned.verdict)
            else ""
        )
        return (
            Cell(
                f"{'☑' if taken else '☐'} {revision.row}",
                tone="accent" if taken else "muted",
                note=_("Also changed here") * revision.conflict,
            ),
            _difference(here.source, returned.source),
            _difference(here.target, returned.target),
            Cell(verdict.text, tone=verdict.tone, note=was),
            _difference(here.note, returned.note),
        )

    def _toggle(self) -> None:
        chosen = set(self.rows.selected_keys())
        self._taken = self._taken - chosen if chosen <= self._taken else self._taken | chosen
        self.rows.reload()
        self._count()

    def _count(self) -> None:
        self.ok.setText(n_("Take in {n} change", "Take in {n} changes", len(self._taken)))
        self.ok.setAccessibleName(self.ok.text())
        self.ok.setEnabled(bool(self._taken))

    def _accept(self) -> None:
        taken = [self._revisions[number] for number in sorted(self._taken)]
        self._session.run(review_workbook.accepting(taken, self.reviewer.text().strip()))
