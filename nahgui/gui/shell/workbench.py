"""An open project's screen: the sidebar, the top bar and the workspace in front."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMargins, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QStackedWidget, QTabWidget, QWidget

from nahgui.gui.page import Page, add_command
from nahgui.gui.publishing import open_publish
from nahgui.gui.session import Session
from nahgui.gui.shell.sidebar import Sidebar
from nahgui.gui.shell.tray import Tray
from nahgui.gui.widgets.basic import Choice, button, label
from nahgui.gui.widgets.captions import short
from nahgui.gui.widgets.layout import STRETCH, column, panel, row
from nahgui.gui.workspaces import UTILITIES, WORKSPACES
from nahgui.i18n import _, translated
from nahgui.project import Project, Task
from nahgui.project.core import AUTHOR
from nahgui.project.layers import LAYERS

if TYPE_CHECKING:
    from nahgui.gui.team.own import AssignmentBar

_PLACES = WORKSPACES | UTILITIES
_ROOMY = QSize(1150, 560)  # In a smaller window, the sidebar gives way to the work.
LEAST_ROOM = QSize(850, 480)  # Every workspace fits in it, and scrolls in less.
PAGE_MARGINS = QMargins(18, 12, 18, 10)
_BUILD_MS = 250
_QUICK_ROWS = 500  # A larger step is undone by a job, so that the window stays alive.


def _icon_button(action: QAction, icon: str) -> QPushButton:
    widget = button(action, role="flat", icon=icon)
    widget.setText("")
    return widget


def _assignment_bar(session: Session) -> "AssignmentBar | None":
    if not session.project.remembered(AUTHOR):
        return None
    session.await_code()
    from nahgui.gui.team.own import AssignmentBar
    from nahgui.project.team import assignments

    own = assignments.own(session.project)
    return AssignmentBar(session, own) if own else None


class _Room(QScrollArea):
    """Qt's own resizing would give a page with wrapped text all the height that it would like."""

    def __init__(self, pages: QWidget) -> None:
        super().__init__()
        layout = column(pages)
        self._pages = panel(layout)
        layout.setContentsMargins(PAGE_MARGINS)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self._pages)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pages.resize(self.viewport().size().expandedTo(LEAST_ROOM))
        super().resizeEvent(event)


class Workbench(QWidget):
    def __init__(self, session: Session, menu: QMenu, palette: QAction, manual: QAction) -> None:
        super().__init__()
        self.session = session
        self._dialogs = {"manual": manual}  # To which `Session.go` leads, as to a workspace.
        self._pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self._title = label(role="title")
        self.tray = Tray(session)
        self.assignment = _assignment_bar(session)
        bars = filter(None, (self._top_bar(menu), self.assignment))
        content = column(*bars, (_Room(self._stack), 1), spacing=0)
        self._side = self._sidebar(palette)
        self.setLayout(row(self._side, (content, 1), spacing=0))
        self.tray.setParent(self)
        self.tray.hide()
        self.tray.closed.connect(lambda: self.show_workspace(self.current))
        self._builder = QTimer(self, interval=_BUILD_MS)
        self._builder.timeout.connect(self._build_ahead)
        session.travelled.connect(self._travel)
        session.changed.connect(self._show_history_state)
        self._show_history_state()

    @property
    def current(self) -> str:
        return self.session.workspace

    @property
    def tabs(self) -> QTabWidget | None:
        """Those of the workspace in front."""
        return self._pages[self.current].findChild(QTabWidget)

    def _command(self, title: str, keys: str | tuple[str, ...], run: Any) -> QAction:
        return add_command(self, title, keys, partial(self.session.attempt, run))

    def _sidebar(self, palette: QAction) -> Sidebar:
        places = {
            name: self._command(
                _("Go to {workspace}", workspace=_(place.title)),
                place.key,
                partial(self.show_workspace, name),
            )
            for name, place in _PLACES.items()
        }
        jobs = self._command(_("Show or hide the jobs"), "Ctrl+Shift+J", self.tray.toggle)
        return Sidebar(self.session, places | {"jobs": jobs, "commands": palette})

    def _top_bar(self, menu: QMenu) -> QWidget:
        self.undo = self._command(_("Undo"), "Ctrl+Z", partial(self._swap, undo=True))
        redo_keys = "Ctrl+Y", "Ctrl+Shift+Z"
        self.redo = self._command(_("Redo"), redo_keys, partial(self._swap, undo=False))
        importing = self._command(_("Import…"), "Ctrl+I", self.import_files)
        exporting = self._command(_("Export…"), "Ctrl+E", self.export)
        publishing = self._command(_("Publish…"), "Ctrl+Shift+P", self.publish)
        self._dialogs |= {"import": importing, "export": exporting, "publish": publishing}
        layers = translated(LAYERS)
        self.layer = Choice(_("Spelling shown"), layers, self.session.layer)
        self.layer.chosen.connect(self.session.set_layer)
        self._command(_("Show the next spelling layer"), "Ctrl+L", self.layer.turn)
        more = button("", role="flat", icon="menu")
        more.setAccessibleName(_("Menu"))
        more.setMenu(menu)
        layout = row(
            *(self._title, STRETCH, self.layer, 8),
            *(_icon_button(self.undo, "undo"), _icon_button(self.redo, "redo"), 8),
            button(importing, role="flat", icon="import"),
            button(exporting, role="flat", icon="export"),
            button(publishing, role="flat", icon="publish"),
            more,
            spacing=2,
        )
        bar = panel(layout, "topbar")
        layout.setContentsMargins(18, 8, 12, 8)
        return bar

    def show_workspace(self, name: str) -> Any:
        """Bring a workspace to the front, and return its page."""
        self.session.workspace, page = name, self._page(name)
        self._title.setText(_(_PLACES[name].title))
        self._side.mark(name)
        self._arrange()
        self._stack.setCurrentWidget(page)
        page.catch_up()
        page.setFocus()
        if self._builder.isActive():
            self._builder.start()  # Anew, so that its pause is not added to this one.
        return page

    def _page(self, name: str) -> Page:
        if name not in self._pages and name != "overview":
            self.session.await_code()
        if name not in self._pages:
            self._pages[name] = _PLACES[name].build(self.session)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def _build_ahead(self) -> None:
        """One workspace or tab at a time, so that a first visit has only to fill it."""
        if self.session.is_reading():
            return
        if waiting := [name for name in WORKSPACES if name not in self._pages]:
            self._page(waiting[0]).ensurePolished()
        elif not any(page.build_ahead() for page in self._pages.values()):
            self._builder.stop()

    def keep_focus(self) -> None:
        page, focus = self._stack.currentWidget(), self.window().focusWidget()
        if page and not (focus and any(part.isAncestorOf(focus) for part in (page, self.tray))):
            page.setFocus()

    def _travel(self, name: str, target: dict[str, Any]) -> None:
        if name in self._dialogs:
            self._dialogs[name].trigger()
        else:
            page = self.show_workspace(name)
            if target:
                self.session.attempt(lambda: page.reveal(**target))

    def take_files(self, paths: list[Path]) -> None:
        """A colleague's work is merged, and anything else imported."""
        self.session.await_code()
        from nahgui.gui.team.merging import preview
        from nahgui.project.team.merging import is_a_copy

        preview(self, self.session, list(filter(is_a_copy, paths)))
        if others := [path for path in paths if not is_a_copy(path)]:
            self.import_files(others)

    def import_files(self, paths: list[Path] | None = None) -> None:
        self.session.await_code()
        from nahgui.gui.transfer import open_import

        open_import(self, self.session, paths or [])

    def export(self) -> None:
        self.session.await_code()
        from nahgui.gui.transfer import open_export

        open_export(self, self.session)

    def publish(self) -> None:
        open_publish(self, self.session)

    def _swap(self, undo: bool) -> None:
        project = self.session.project
        self.session.jobs.finish_edits()
        step = project.history.to_undo() if undo else project.history.to_redo()
        if step is None:
            return
        subject = short(step.subject, 60)
        what = f"{_(step.label)} · {subject}" if subject else _(step.label)
        message = _("Undone: {what}", what=what) if undo else _("Redone: {what}", what=what)
        swap = Project.undo if undo else Project.redo
        if step.size <= _QUICK_ROWS:
            swap(project)
            self.session.notify(message)
        else:
            task = Task.of_edit(_("Undo") if undo else _("Redo"), swap)
            self.session.run(task, lambda _change: self.session.notify(message))

    def _show_history_state(self) -> None:
        history = self.session.project.history
        self.undo.setEnabled(history.to_undo() is not None)
        self.redo.setEnabled(history.to_redo() is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self._builder.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._builder.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The Overview can spare the room for the sidebar's names, which a newcomer needs."""
        is_roomy = self.width() >= _ROOMY.width() and self.height() >= _ROOMY.height()
        can_spare = self.width() >= LEAST_ROOM.width() + self._side.full_width()
        names = is_roomy or (can_spare and self.current == "overview")
        self._side.show_parts(heading=is_roomy, names=names)
        height = min(380, self.height() - 80)
        self.tray.setGeometry(self._side.width() + 8, self.height() - height - 10, 400, height)
