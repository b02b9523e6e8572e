"""A searchable list of the commands that work just now, with their keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from nahgui.gui.widgets.basic import key_name, text_field
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.layout import column
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.text.folding import fold


def _title(action: QAction) -> str:
    return action.text().replace("&&", "&")


def available_commands(window: QWidget) -> list[QAction]:
    """The innermost page's first."""
    owners = [window, *(w for w in window.findChildren(QWidget) if w.isVisible())]

    def depth(widget: QWidget | None) -> int:
        return 0 if widget is None else 1 + depth(widget.parentWidget())

    actions = (a for owner in sorted(owners, key=depth, reverse=True) for a in owner.actions())
    return [action for action in dict.fromkeys(actions) if action.text() and action.isEnabled()]


class CommandPalette(QDialog):
    def __init__(self, window: QWidget) -> None:
        self._commands = available_commands(window)
        super().__init__(window)
        self.setWindowTitle(_("Commands"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = text_field(_("Commands"), hint=_("What would you like to do?"))
        columns = [Column(), Column(width=170, right=True)]
        self.list = RowsView(_("Commands"), columns, self._cells, empty=_("No such command."))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.clicked.connect(self._run)
        self.field.textChanged.connect(self._filter)
        self.field.returnPressed.connect(self._run)
        layout = column(self.field, self.list)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(620, 460)
        self._filter("")

    def _cells(self, numbers: list[int]) -> dict[int, Row]:
        commands = self._commands
        return {
            n: (_title(commands[n]), Cell(key_name(commands[n]), tone="muted")) for n in numbers
        }

    def _filter(self, query: str) -> None:
        typed = fold(query).split()
        titles = [fold(_title(action).rstrip("…")) for action in self._commands]
        found = [n for n, title in enumerate(titles) if all(word in title for word in typed)]
        found.sort(key=lambda n: titles[n].split() != typed)  # A title typed in full comes first.
        self.list.set_keys(found, row=0)

    def _run(self) -> None:
        if (number := self.list.key()) is not None:
            self.accept()
            self._commands[number].trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        steps = {keys.Key_Down: 1, keys.Key_Up: -1, keys.Key_PageDown: 10, keys.Key_PageUp: -10}
        if by := steps.get(keys(event.key())):
            self.list.step(by)
        else:
            super().keyPressEvent(event)
