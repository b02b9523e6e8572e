"""The main window: it shows the start screen or one project, and opens and closes projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QMainWindow,
    QMenu,
)

from nahgui.errors import DamagedProject, NotSaved, Overwritten, UserError
from nahgui.formats.changes import PACKAGE
from nahgui.gui import theme
from nahgui.gui.page import add_command
from nahgui.gui.preferences import add_recent_project, preference, preferences
from nahgui.gui.session import Session
from nahgui.gui.shell import letters
from nahgui.gui.shell.appearance import appearance_commands, apply_language
from nahgui.gui.shell.manual import Manual, page_for
from nahgui.gui.shell.messages import Toast, offer_backup, tell_failure
from nahgui.gui.shell.palette import CommandPalette
from nahgui.gui.shell.preparing import unpack_assignment, upgrade_project
from nahgui.gui.shell.start import NewProjectDialog, StartScreen, projects_folder
from nahgui.gui.shell.workbench import Workbench
from nahgui.gui.widgets import dialogs
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.files import choose_file, choose_folder
from nahgui.gui.widgets.tabbing import ENTER, press_focused_button, step_focus, usable
from nahgui.gui.workspaces import WORKSPACES, load_code
from nahgui.i18n import _
from nahgui.project import Project, samples
from nahgui.project import folder as folders


def _other_copies(project: Project) -> list[Path]:
    from nahgui.project.team import copies  # In the reading thread, and not at start-up.

    return copies.candidates(project)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        apply_language()
        theme.apply_theme()
        self.session: Session | None = None
        self.toast = Toast(self)
        self._letters = letters.LetterKeys(self)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._letters.follow)
        self.setAcceptDrops(True)
        self.setWindowIcon(theme.icon("nahgui"))
        room = dialogs.room_on_screen(self)
        self.setMinimumSize(QSize(980, 540).boundedTo(room))
        self.resize(QSize(1320, 690).boundedTo(room))
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._show_screen()

    @property
    def workbench(self) -> Workbench:
        screen = self.centralWidget()
        assert isinstance(screen, Workbench)
        return screen

    def _show_screen(self, workspace: str = "overview") -> None:
        for old in self.actions():
            self.removeAction(old)
            old.deleteLater()
        if (leaving := self.centralWidget()) is not None:
            leaving.hide()
        actions, menu = self._commands()
        if self.session:
            bench = Workbench(self.session, menu, actions["palette"], actions["manual"])
            self.setCentralWidget(bench)
            self.workbench.show_workspace(workspace)
        else:
            self.setCentralWidget(start := StartScreen(actions, menu, self.open_project))
            start.setFocus()
        menu.setParent(self.centralWidget(), menu.windowFlags())
        self.setWindowTitle(f"{self.session.project.name} – nahgui" if self.session else "nahgui")

    def _commands(self) -> tuple[dict[str, QAction], QMenu]:
        add = partial(add_command, self)
        actions = {
            "new": add(_("New project…"), "Ctrl+N", self._ask_new_project),
            "open": add(_("Open a project…"), "Ctrl+O", self._ask_project),
            "assignment": add(_("Open an assignment…"), "", self._ask_assignment),
            "primer": add(_("Open the primer"), "", lambda: self.open_sample("primer")),
            "axolotl": add(_("Open the Axolotl sample"), "", lambda: self.open_sample("axolotl")),
            "close": add(_("Close the project"), "Ctrl+W", lambda: self._leave(self._show_screen)),
            "palette": add(_("All commands and keys…"), "Ctrl+K", self._show_palette),
            "manual": add(_("The manual…"), "F1", self._show_manual),
        }
        actions["close"].setEnabled(self.session is not None)
        menu = QMenu()
        for group in (
            [actions[name] for name in ("new", "open", "assignment", "close")],
            appearance_commands(self, self._retranslate),
            [
                add(_("Type a long vowel: ā ē ī ō"), "F7", letters.toggle_macron),
                add(_("Type the saltillo: ʼ"), "F8", letters.type_saltillo),
                add(_("Your name in the history…"), "", self._ask_name),
                actions["palette"],
                actions["manual"],
            ],
            [add(_("Quit"), "Ctrl+Q", self.close)],
        ):
            menu.addActions(group)
            menu.addSeparator()
        return actions, menu

    def _show_palette(self) -> None:
        CommandPalette(self).open()

    def _show_manual(self) -> None:
        workspace = self.workbench.current if self.session else ""
        tab = getattr(self.workbench.show_workspace(workspace), "front", "") if workspace else ""
        Manual(self, page_for(workspace, tab)).open()

    def _retranslate(self) -> None:
        apply_language()
        if not self.session:
            self._show_screen()
            return
        self.session.retranslate()
        tab = self.workbench.tabs.currentIndex() if self.workbench.tabs else 0
        self._show_screen(self.workbench.current)
        if self.workbench.tabs:
            self.workbench.tabs.setCurrentIndex(tab)

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            preferences().setValue("author", name.strip())
            if self.session and name.strip():
                self.session.project.author = name.strip()

        name = self.session.project.author if self.session else preference("author")
        text = _(
            "Your decisions are recorded under this name, so that colleagues can tell who made "
            "them. Exports and releases leave it out."
        )
        preferences().setValue("author", preference("author"))  # Answered or not, it was asked.
        dialogs.ask_text(self, _("Your name in the history"), name, rename, text)

    def _ask_new_project(self) -> None:
        def create(folder: Path, languages: tuple[str, str]) -> None:
            folders.create(folder, languages)
            preferences().setValue("projects", str(folder.parent))
            self.open_project(folder)

        NewProjectDialog(self, create).open()

    def _ask_project(self) -> None:
        if folder := choose_folder(self, _("Open a project")):
            self.open_project(folder)

    def _ask_assignment(self) -> None:
        kinds = f"{_('Assignment')} (*{PACKAGE});;{_('All files')} (*)"
        if package := choose_file(self, _("Open an assignment"), kinds):
            self.open_assignment(package)

    def open_assignment(self, package: Path) -> None:
        unpack_assignment(self, package, projects_folder(), self.open_project)

    def open_sample(self, name: str) -> None:
        """Open the sample where it was left, or build it while the user looks on."""
        folder = samples.folder_for(name, projects_folder())
        try:
            if not folders.is_project(folder):
                samples.create_empty(name, folder)
        except (UserError, OSError) as error:
            dialogs.tell(self, _("The project cannot be opened"), str(error))
        else:
            self.open_project(folder)

    def open_project(self, folder: Path) -> None:
        if self.session and self.session.project.folder == folder.resolve():
            return
        if folder.is_file() and folder.suffix.lower() == PACKAGE:
            self.open_assignment(folder)
        elif folders.is_outdated(folder):
            upgrade_project(self, folder, partial(self._open, folder))
        else:
            self._open(folder)

    def _open(self, folder: Path) -> None:
        try:
            project = Project.open(folder, preference("author"))
        except DamagedProject:
            self._offer_backup(folder)
        except (UserError, OSError) as error:
            dialogs.tell(self, _("The project cannot be opened"), str(error))
        else:
            self._leave(partial(self._enter, project), stay=project.close)

    def _enter(self, project: Project) -> None:
        self.session = session = Session(project, load_code)
        session.notified.connect(self.toast.say)
        session.failed.connect(self.report)
        add_recent_project(project.folder)
        same = preference("workspace_of") == str(project.folder)
        last = preference("workspace")
        self._show_screen()
        if self.workbench.assignment:
            self.workbench.assignment.begin()
        elif same and last in WORKSPACES:
            # Through the reading thread, so that the window shows while the code loads.
            session.read(lambda _project: last, session.go)
        session.begin()
        session.read(_other_copies, self._offer_copies)
        if not (project.author or preferences().contains("author")):
            self._ask_name()

    def _offer_copies(self, candidates: list[Path]) -> None:
        if candidates and self.session:
            from nahgui.gui.team.merging import offer

            offer(self, self.session, candidates)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # After the drop, or the file manager would wait for the dialog.
        QTimer.singleShot(0, self, partial(self._take_dropped, paths))

    def _take_dropped(self, paths: list[Path]) -> None:
        if self.session and paths[0].suffix.lower() != PACKAGE:
            self.session.attempt(self.workbench.take_files, paths)
        else:
            self.open_project(paths[0])

    def _leave(self, then: Callable[[], object], stay: Callable[[], object] = lambda: None) -> None:
        """Close the project, asking first if that would stop a job."""

        def close_and_go() -> None:
            if self.session:
                preferences().setValue("workspace", self.workbench.current)
                preferences().setValue("workspace_of", str(self.session.project.folder))
                self.workbench.hide()
                self.session.close(wait=False)
                self.session = None
            then()

        if not (self.session and self.session.jobs.have_work_to_lose()):
            close_and_go()
            return
        text = _("Closing stops it, and leaves the project as it was. Your decisions are saved.")
        title, verb = _("A job is still running"), _("Stop it and close")
        dialogs.confirm(self, title, text, verb, close_and_go).rejected.connect(stay)

    def _reopen(self, session: Session, why: Overwritten) -> None:
        if session is self.session:
            self.workbench.hide()
            session.close()
            self.session = None
            self._show_screen()
            self.open_project(session.project.folder)
            tell_failure(self, why)

    def _offer_backup(self, folder: Path) -> Dialog:
        def restore() -> None:
            if self.session and self.session.project.folder == folder.resolve():
                self.session.close()
                self.session = None
                self._show_screen()
            kept = folders.restore_backup(folder)
            self.open_project(folder)
            self.toast.say(_("Restored. The damaged database is kept as {name}.", name=kept.name))

        return offer_backup(self, folders.latest_backup(folder), restore)

    def report(self, failure: BaseException | str) -> None:
        """A mistake gets a word, a failure to save a dialog, and a bug its details."""
        if isinstance(failure, Overwritten) and self.session:
            QTimer.singleShot(0, partial(self._reopen, self.session, failure))
        elif isinstance(failure, UserError | OSError) and not isinstance(failure, NotSaved):
            self.toast.say(str(failure), "bad")
        elif not any(dialog.isVisible() for dialog in self.findChildren(Dialog, "failure")):
            if isinstance(failure, DamagedProject) and self.session:
                dialog = self._offer_backup(self.session.project.folder)
            else:
                dialog = tell_failure(self, failure)
            dialog.setObjectName("failure")

    def event(self, event: QEvent) -> bool:
        """Plain keys are commands, except to a control that has a use for them."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            focus: Any = self.focusWidget()
            held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
            function_key = Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12
            typing = letters.takes_text(focus) or isinstance(focus, QAbstractSpinBox)
            pressing = event.key() in (Qt.Key.Key_Space, *ENTER)
            if not (event.modifiers() & held or function_key) and (
                typing or (pressing and isinstance(focus, QAbstractButton | QComboBox))
            ):
                event.accept()
                return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.session and not usable(self.focusWidget()):
            QTimer.singleShot(0, self, self._regain_focus)
        return step_focus(self, forward)

    def _regain_focus(self) -> None:
        """When the control in focus goes away, the keys stay with the workspace."""
        if self.session and isinstance(self.centralWidget(), Workbench):  # It may not be built yet.
            self.workbench.keep_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.session:
            self.workbench.tray.hide()
            self.workbench.show_workspace(self.workbench.current)
        elif not press_focused_button(self, event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        if self.session and self.session.jobs.have_work_to_lose():
            event.ignore()
            self._leave(self.close)
        else:
            self._leave(event.accept)
