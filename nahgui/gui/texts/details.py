"""The fields that describe a text, when it is imported and afterwards."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QLayout, QLineEdit, QWidget

from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.dialogs import form
from nahgui.gui.widgets.layout import Item, column, row
from nahgui.i18n import N_, _
from nahgui.project import Project, TextDetails, corpus

_FIELDS = {
    "title": N_("Title"),
    "dialect": N_("Dialect"),
    "source": N_("Bibliographic source"),
    "licence": N_("Licence"),
}
_LICENCES = "CC BY 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0", "CC BY-NC-SA 4.0", "CC0 1.0"


class DetailsForm(QWidget):
    """It may stand for several texts. `changes` holds only what the user touched."""

    edited = Signal()

    def __init__(self, project: Project, wide: bool = False) -> None:
        super().__init__()
        self.changes: dict[str, str | bool] = {}
        self.fields = {name: QLineEdit() for name in _FIELDS}
        self.private = QCheckBox(_("Not to be shared"))
        self.private.setToolTip(_("Exports and releases leave it out, unless you ask for it."))
        self.private.clicked.connect(self._mark_private)
        known = [text.details for text in corpus.texts(project)]
        for name, field in self.fields.items():
            field.textEdited.connect(lambda text, name=name: self._change(name, text))
            if name != "title":
                values = {getattr(details, name) for details in known} - {""}
                offered = QCompleter(sorted(values.union(_LICENCES * (name == "licence"))), field)
                offered.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                offered.setFilterMode(Qt.MatchFlag.MatchContains)
                field.setCompleter(offered)
                offered.activated.connect(lambda text, name=name: self._change(name, text))
        lines = [(_(title), self.fields[name]) for name, title in _FIELDS.items()]
        if wide:
            self.setLayout(column(*(_in_a_row(*lines[at : at + 2]) for at in (0, 2))))
        else:
            self.setLayout(row(form(*lines, ("", self.private))))

    def show_details(self, texts: Sequence[TextDetails]) -> None:
        self.changes = {}
        for name, field in self.fields.items():
            values = {getattr(details, name) for details in texts}
            field.setPlaceholderText(_("Differs between the texts") if len(values) > 1 else "")
            text = values.pop() if len(values) == 1 else ""
            if field.text().split() != text.split():
                field.setText(text)
                field.setCursorPosition(0)
        self.fields["title"].setEnabled(len(texts) == 1)
        private = {details.private for details in texts}
        self.private.setTristate(len(private) > 1)
        if len(private) > 1:
            self.private.setCheckState(Qt.CheckState.PartiallyChecked)
        else:
            self.private.setCheckState(Qt.CheckState(2 * any(private)))

    def _mark_private(self) -> None:
        self.private.setTristate(False)
        self._change("private", self.private.isChecked())

    def _change(self, name: str, value: str | bool) -> None:
        self.changes[name] = value
        self.edited.emit()


def _in_a_row(*lines: tuple[str, QLineEdit]) -> QLayout:
    """Tab then goes across, as the eye does. The labels are equally wide, so fields line up."""
    parts: list[Item] = []
    for title, field in lines:
        field.setAccessibleName(title)
        name = label(title)
        name.setFixedWidth(
            max(name.fontMetrics().horizontalAdvance(_(t)) for t in _FIELDS.values())
        )
        parts += name, (field, 1)
    return row(*parts, spacing=14)
