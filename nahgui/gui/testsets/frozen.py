"""Frozen test sets, and their pairs."""

from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit

from nahgui.gui.page import REJECT
from nahgui.gui.session import Session
from nahgui.gui.testsets.reading import verdict_cell, with_references
from nahgui.gui.testsets.section import Chosen, Section
from nahgui.gui.widgets import dialogs
from nahgui.gui.widgets.basic import button, label
from nahgui.gui.widgets.captions import local_time
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.layout import column, row
from nahgui.gui.widgets.pairs import side_columns
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Change, Task, Topic
from nahgui.project.testsets import frozen, verification
from nahgui.project.testsets.frozen import FrozenSet
from nahgui.project.testsets.held import new_name, suggested_name


class FrozenSection(Section):
    watches = Topic.FROZEN_SETS | Topic.SPLITS

    def __init__(self, chosen: Chosen, session: Session) -> None:
        super().__init__(chosen, session)
        columns = [
            Column(_("Name")),
            *(Column(title, 100, right=True) for title in (_("Pairs"), _("Verified"))),
            *(Column(title, 150) for title in (_("Checksum"), _("Who"), _("When"))),
        ]
        nothing = _("No test set is frozen yet.")
        self.sets = RowsView(_("Frozen test sets"), columns, _set_rows, empty=nothing)
        sides = side_columns(self.project, 6)
        empty = _("A frozen set's pairs show here.")
        self.pairs = RowsView(
            _("Frozen pairs"), [Column(width=34), *sides], self._pair_rows, empty=empty
        )
        self.full.setFocusProxy(self.sets)
        self.sets.moved.connect(self._show_set)
        self.freeze = self.key(_("Freeze the test set…"), "F", self._ask)
        self._on_one = [
            self.key(_("Copy the checksum"), "C", self._copy),
            self.key(_("Remove the frozen set…"), REJECT, self._remove),
        ]
        about = label(
            _("A frozen set never changes, and nothing is trained on its pairs."),
            "muted",
            wrap=True,
        )
        tools = row((about, 1), *map(button, self._on_one), button(self.freeze, role="primary"))
        self.full.setLayout(column(tools, (self.sets, 1), (self.pairs, 3)))

    def refresh(self, change: Change) -> None:
        found = frozen.frozen_sets(self.project)[::-1]
        self.show_full(bool(found or self.chosen.split))
        self.freeze.setEnabled(self.chosen.split is not None)
        self.sets.set_keys(found, row=0 if len(found) > len(self.sets.keys) else None)
        self._show_set(self.sets.key())

    def _show_set(self, chosen: FrozenSet | None) -> None:
        self.pairs.set_keys(range(chosen.size if chosen else 0), row=0)
        for action in self._on_one:
            action.setEnabled(chosen is not None)

    def _pair_rows(self, places: list[int]) -> dict[int, Row]:
        page = frozen.frozen_page(self.project, self.sets.key(), places) if self.sets.key() else {}
        return {
            place: (verdict_cell(pair), with_references(pair, 0), with_references(pair, 1))
            for place, pair in page.items()
        }

    def _ask(self) -> None:
        split, known = self.chosen.split, frozen.frozen_sets(self.project)
        assert split
        done = verification.verified_count(self.project, split)
        name = QLineEdit(suggested_name(_("Test set v{n}"), known))
        only = QCheckBox(_("Only the verified pairs"))
        only.setEnabled(done > 0)

        def agree() -> None:
            options = split, new_name(name.text(), known), only.isChecked()
            self.session.run(Task.of_edit(_("Freezing a test set"), frozen.freeze, *options))

        dialogs.Dialog(
            self,
            _("Freeze the test set of “{name}”", name=split.name),
            dialogs.form((_("Name"), name), ("", only)),
            text=_("{done} of {total} verified", done=f"{done:,}", total=f"{split.test:,}"),
            verb=_("Freeze"),
            agree=agree,
        ).open()
        name.selectAll()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.sets.key().checksum)
        self.session.notify(_("The checksum is copied."))

    def _remove(self) -> None:
        chosen = self.sets.key()
        task = Task.of_edit(_("Removing a frozen test set"), frozen.remove, chosen)
        dialogs.confirm(
            self,
            _("Remove “{name}”?", name=chosen.name),
            _("Its pairs may then be trained on, so scores on it would no longer be fair."),
            _("Remove"),
            lambda: self.session.run(task),
        )


def _set_rows(sets: list[FrozenSet]) -> dict[FrozenSet, Row]:
    return {
        one: (
            Cell(one.name, strong=True),
            *(f"{one.size:,}", f"{one.verified:,}", one.checksum, one.author),
            local_time(one.time),
        )
        for one in sets
    }
