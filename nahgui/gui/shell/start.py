"""The start screen: new, open, recent and sample."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QWidget

from nahgui.errors import UserError
from nahgui.gui import theme
from nahgui.gui.preferences import preference, recent_projects
from nahgui.gui.widgets.basic import button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog, form
from nahgui.gui.widgets.files import choose_folder
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project.folder import DEFAULT_LANGUAGES
from nahgui.text.profiles import known_profiles


def projects_folder() -> Path:
    return Path(preference("projects", str(user_documents_path() / "nahgui")))


class StartScreen(QWidget):
    def __init__(
        self, actions: dict[str, QAction], menu: QMenu, open_folder: Callable[[Path], object]
    ) -> None:
        super().__init__()
        logo = label()
        logo.setPixmap(theme.icon("nahgui").pixmap(QSize(64, 64)))
        name = column(
            label("nahgui", "figure"),
            label(_("Align, review and share parallel texts."), "muted"),
            spacing=0,
        )
        more = button(_("Preferences"), role="flat", icon="menu")
        more.setMenu(menu)
        first = button(actions["new"], role="primary", icon="add")
        choices = [
            (first, _("Start from your own texts, in any two languages.")),
            (button(actions["open"], icon="folder"), _("Go on with a project's folder.")),
            (button(actions["primer"], icon="play"), _("A few model-written lines, to learn on.")),
            (button(actions["axolotl"], icon="texts"), _("A real corpus of 16,111 passages.")),
        ]
        cards = [card(choice, label(text, "muted", wrap=True)) for choice, text in choices]
        empty = _("The projects that you open will be listed here.")
        self.recent = RowsView(_("Recent projects"), [Column()], self._cells, empty=empty)
        self.recent.set_keys([folder for folder in recent_projects() if folder.is_dir()])
        self.recent.chosen.connect(open_folder)
        self.recent.clicked.connect(lambda: open_folder(self.recent.key()))
        assigned = button(actions["assignment"], icon="team")
        sent = card(assigned, label(_("A package that a colleague sent you."), "muted", wrap=True))
        recent = column(label(_("Recent projects"), "caption"), (self.recent, 1), sent)
        content = panel(
            column(
                row(logo, name, STRETCH, more, spacing=16),
                row((column(*cards), 4), (recent, 5), spacing=24),
                spacing=28,
            )
        )
        content.setFixedWidth(820)
        self.setLayout(column(STRETCH, row(STRETCH, content, STRETCH), 30, STRETCH))
        self.setFocusProxy(self.recent if len(self.recent.keys) else first)

    @staticmethod
    def _cells(folders: list[Path]) -> dict[Path, Row]:
        return {f: [Cell(f.name, note=str(f.parent), strong=True)] for f in folders}


class NewProjectDialog(Dialog):
    def __init__(self, parent: QWidget, create: Callable[[Path, tuple[str, str]], object]) -> None:
        self.name = QLineEdit(_("My corpus"))
        self.name.selectAll()
        self.place = QLineEdit(str(projects_folder()))
        self.place.setAccessibleName(_("Keep it in"))
        self._codes = {f"{p.name} ({p.code})": p.code for p in known_profiles()}
        self.languages = [self._language(code) for code in DEFAULT_LANGUAGES]
        fields = form(
            (_("Name"), self.name),
            (_("Keep it in"), row((self.place, 1), button(_("Choose…"), self._choose_place))),
            (_("Source language"), self.languages[0]),
            (_("Target language"), self.languages[1]),
        )
        super().__init__(
            parent,
            _("New project"),
            fields,
            text=_(
                "Pick the two languages, or type another's ISO code, such as “tzo” for Tsotsil."
            ),
            verb=_("Create"),
            agree=lambda: create(self._folder(), (self._code(0), self._code(1))),
            size=(560, 0),
        )

    def _language(self, code: str) -> QComboBox:
        box = QComboBox(editable=True)
        box.addItems(list(self._codes))
        box.setCurrentIndex(list(self._codes.values()).index(code))
        return box

    def _code(self, side: int) -> str:
        typed = self.languages[side].currentText().strip()
        return self._codes.get(typed, typed)

    def _folder(self) -> Path:
        name = self.name.text().strip().rstrip(".")
        if not name or set(name) & set('<>:"/\\|?*'):
            raise UserError(_('Give the project a name without < > : " / \\ | ? or *.'))
        return Path(self.place.text()).expanduser() / name

    def _choose_place(self) -> None:
        if folder := choose_folder(self, _("Keep it in")):
            self.place.setText(str(folder))
