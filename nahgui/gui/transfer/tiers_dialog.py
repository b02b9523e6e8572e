"""Every tier of a file, with some of what it holds and the role that it is given."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from nahgui.gui import page as keys
from nahgui.gui.page import add_command, only_with_focus
from nahgui.gui.shell.manual import offer_manual
from nahgui.gui.widgets.basic import Choice, label
from nahgui.gui.widgets.captions import short
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.layout import STRETCH, row
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_, translated
from nahgui.project.transfer.import_preview import TierView
from nahgui.project.transfer.importing import ROLES, Role


class TiersDialog(Dialog):
    def __init__(
        self, parent: QWidget, view: TierView, choose: Callable[[dict[str, Role]], None]
    ) -> None:
        self._tiers, self._roles = {tier.name: tier for tier in view.tiers}, dict(view.roles)
        columns = [
            Column(_("Tier"), 230, lines=2),
            Column(_("For example"), corpus=True, lines=2),
            Column(_("Read as"), 240, lines=2),
        ]
        self.list = RowsView(_("Tiers"), columns, self._cells)
        self.role, self.named = Choice(_("Read as"), translated(ROLES)), label()
        super().__init__(
            parent,
            _("Tiers"),
            (self.list, 1),
            row(self.named, self.role, STRETCH, spacing=10),
            text=_("Your choice is remembered for files with tiers like these."),
            verb=_("Apply"),
            agree=lambda: choose(self._roles),
            size=(980, 600),
        )
        offer_manual(self, "tiers")
        commands = [
            add_command(self.list, _("Choose its role"), keys.EDIT, self.role.showPopup),
            add_command(self.list, _("Leave out"), keys.REJECT, lambda: self._give("unused")),
        ]
        self.buttons.insertWidget(0, KeyBar(list(map(only_with_focus, commands))), 100)
        self.list.moved.connect(self._show)
        self.list.doubleClicked.connect(self.role.showPopup)
        self.role.chosen.connect(self._give)
        order = list(ROLES)
        self.list.set_keys(sorted(self._tiers, key=lambda name: order.index(self._roles[name])), 0)

    def _cells(self, names: list[str]) -> dict[str, Row]:
        def cells(name: str) -> Row:
            tier, role = self._tiers[name], self._roles[name]
            count = n_("{n} annotation", "{n} annotations", tier.count)
            tone = "muted" if role == "unused" else "text"
            return [
                Cell(name, tone=tone, note=count),
                Cell("  ·  ".join(tier.sample), tone=tone),
                Cell(_(ROLES[role]), tone=tone, strong=role != "unused"),
            ]

        return {name: cells(name) for name in names}

    def _show(self, name: str | None) -> None:
        if name is not None:
            self.named.setText(_("Read “{tier}” as", tier=short(name, 40)))
            self.role.set_value(self._roles[name])

    def _give(self, role: Role) -> None:
        self._roles[self.list.key()] = role
        self.role.set_value(role)
        self.list.reload()
