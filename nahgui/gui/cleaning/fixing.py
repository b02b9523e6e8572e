"""Applying a fix to flagged pairs: to one at once, and to several after a preview."""

from collections.abc import Callable
from functools import partial

from nahgui.cleaning.fixes import fixed
from nahgui.gui.cleaning.flagged import flag_columns, flag_rows
from nahgui.gui.page import Page
from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.checklist import Checklist
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.gui.widgets.wording import compared
from nahgui.i18n import _, n_
from nahgui.project import Project, Task, cleaning, corpus
from nahgui.project.cleaning import FIXES

AT_ONCE = 100  # Pairs that are changed without a job.


def fix_pairs(
    page: Page, check: str, fix: str, ids: list[int] | None, rescan: Callable[[], object]
) -> None:
    """With no ids, every pair that the check flags."""
    if ids is None or len(ids) > 1:
        query = partial(cleaning.fixable, check=check, fix=fix, ids=ids)
        page.session.read(query, partial(_preview, page, check, fix, rescan))
    elif ids and not cleaning.apply_fix(page.project, check, fix, ids):
        page.session.notify(_("This fix changes nothing here."), "warn")


def _preview(
    page: Page, check: str, fix: str, rescan: Callable[[], object], ids: list[int]
) -> None:
    session, title = page.session, _(FIXES[fix].title)
    told = []
    if fix == "reject":
        told.append(_("They stay in the project. Pairs confirmed one by one are left alone."))
        rows = Checklist(title, flag_columns(page.project), partial(flag_rows, page.project, check))
    else:
        columns = [Column(name, corpus=True, lines=8) for name in (_("Before"), _("After"))]
        rows = Checklist(title, columns, partial(_changes, page.project, fix))
    rows.show_rows(ids)

    def report(count: int) -> None:
        session.notify(n_("Changed {n} pair.", "Changed {n} pairs.", count))
        if fix != "reject":
            rescan()

    def apply() -> None:
        ticked = rows.ticked()
        task = Task.of_edit(_("Fixing pairs"), cleaning.apply_fix, check, fix, ticked)
        if len(ticked) > AT_ONCE:
            session.run(task, report, quiet=True)
        else:
            report(task.run(page.project))

    text = " ".join([*told, _("One undo takes it all back.")])
    hint = label(_("Space takes or leaves a change."), "muted")
    dialog = Dialog(page, title, (rows, 1), hint, text=text, agree=apply, size=(900, 560))

    def show_count() -> None:
        count = len(ids) - len(rows.left_out)
        dialog.set_verb(n_("Change {n} pair", "Change {n} pairs", count), enabled=count > 0)

    rows.toggled.connect(show_count)
    show_count()
    dialog.open()


def _changes(project: Project, fix: str, ids: list[int]) -> dict[int, Row]:
    """Only the sides that change, one above the other."""
    rows: dict[int, Row] = {}
    for pair in corpus.pairs_by_id(project, ids).values():
        before = pair.source, pair.target
        sides = zip(before, fixed(fix, *before), strict=True)
        changes = [(old, new) for old, new in sides if old != new] or [("", "")]
        old, new = ("\n".join(texts) for texts in zip(*changes, strict=True))
        rows[pair.id] = (old, new) if fix == "swap" else compared(old, new, ("bad", "good"))
    return rows
