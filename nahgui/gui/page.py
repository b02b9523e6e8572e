"""A workspace, or one tab of it: it has commands, and refreshes only while it is seen."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from nahgui.gui.session import Session
from nahgui.gui.widgets.layout import Faces
from nahgui.i18n import _
from nahgui.project import EVERY_TOPIC, Change, Kind, Topic
from nahgui.project.changes import NOTHING
from nahgui.project.layers import LAYER_TOPICS

# The keys that mean the same on every review screen. Up and Down belong to the queue itself.
CONFIRM = "Return", "Enter"
REJECT = "X", "Delete"
REOPEN = "U"
EDIT = "E", "F2"
SPLIT = "S"
MERGE = "M"
NEXT = "J"
PREVIOUS = "K"
FIND = "Ctrl+F"
REFERENCE = "Ctrl+G"
NEXT_LIST = "V"
OPEN = "O"
RUN = "Ctrl+R", "F5"
EXPORT = "Ctrl+Shift+E"

# Qt reads Ctrl as ⌘ there, and Meta as Control. The system takes ⌘H and ⌘Tab for itself, and a
# laptop's only delete key is Backspace.
_ON_MACOS = {
    "Ctrl+H": "Ctrl+Alt+F",
    "Ctrl+Tab": "Meta+Tab",
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Delete": "Backspace",
}

_MOST_FOLLOWED = 5000  # Rows of an undone step. A larger one has no one place to go back to.


def add_command(
    owner: QWidget, title: str, keys: str | Sequence[str], run: Callable[[], object]
) -> QAction:
    """A command works, and is listed in the palette, while its owner is visible."""
    action = QAction(title.replace("&", "&&"), owner)
    keys, instead = (
        [keys] if isinstance(keys, str) else keys,
        _ON_MACOS if sys.platform == "darwin" else {},
    )
    action.setShortcuts([QKeySequence(instead.get(key, key)) for key in keys])
    action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def only_with_focus(action: QAction) -> QAction:
    """For a key that has other uses in the page's fields and buttons."""
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return action


class Page(QWidget):
    # The topics that call for `refresh`. `LAYER` stands for the shown layer's too.
    watches: Topic = NOTHING

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.project = session, session.project
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(10)
        self._missed: Change | None = Change(EVERY_TOPIC)
        session.changed.connect(self._hear)

    def refresh(self, change: Change) -> None:
        """Show the project as it is now. Called on first showing, and after watched changes."""

    def reveal(self, *arguments: Any, **target: Any) -> None:
        """Show what `Session.go` asked for."""

    def build_ahead(self) -> bool:
        """Make one of the parts that would be made when first shown. False once none is left."""
        return False

    def command(
        self,
        title: str,
        keys: str | Sequence[str],
        run: Callable[[], object],
        within: QWidget | None = None,
    ) -> QAction:
        """It works while the page is seen, or only while that part of it is."""
        return add_command(within or self, title, keys, lambda: self.session.attempt(run))

    def show_faces(self, *faces: QWidget) -> None:
        """Fill the page with one of these at a time, at first with the first."""
        self.faces = Faces(*faces)
        self.body.addWidget(self.faces)
        self.setFocusProxy(self.faces)

    def restored(self, change: Change, kind: Kind) -> list[Any]:
        """If the change was an undo, the keys that it touched: the cursor goes back to them."""
        history = self.project.history
        step = history.to_redo()
        undid = step and step.id == change.step and step.size <= _MOST_FOLLOWED
        return history.keys(step.id, kind) if step and undid else []

    def wants(self, change: Change) -> bool:
        shown = LAYER_TOPICS[self.session.layer] if Topic.LAYER in self.watches else NOTHING
        return change.touches(self.watches | shown)

    def _hear(self, change: Change) -> None:
        if self.wants(change):
            self._missed = change if self._missed is None else self._missed | change
            if self.isVisible():
                self.catch_up()

    def catch_up(self) -> None:
        missed, self._missed = self._missed, None
        if missed is not None:
            self.session.attempt(self.refresh, missed)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.catch_up()


class TabbedPage(Page):
    """A workspace of several pages, each made when it is first shown, or in a spare moment."""

    def __init__(self, session: Session, tabs: dict[str, tuple[str, Callable[[Session], Page]]]):
        """`tabs` has, for each tab's name, its title and what makes its page."""
        super().__init__(session)
        self._makers = {name: make for name, (_title, make) in tabs.items()}
        self._pages: dict[str, Page] = {}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(_("Sections"))
        for title, _make in tabs.values():
            holder = QWidget()
            QVBoxLayout(holder).setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(holder, title)
        self.tabs.currentChanged.connect(lambda index: self.tab(list(tabs)[index]).setFocus())
        self.body.addWidget(self.tabs)
        self.command(_("Next section"), ("Ctrl+Tab", "Ctrl+PgDown"), lambda: self._turn(1))
        self.command(_("Previous section"), ("Ctrl+Shift+Tab", "Ctrl+PgUp"), lambda: self._turn(-1))
        self.tab(next(iter(tabs)))

    @property
    def front(self) -> str:
        return list(self._makers)[self.tabs.currentIndex()]

    def tab(self, name: str) -> Any:
        """Bring a tab to the front, and return its page."""
        page = self._page(name)
        self.tabs.setCurrentIndex(list(self._makers).index(name))
        self.setFocusProxy(page)
        return page

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            page = self._pages[name] = self._makers[name](self.session)
            holder = self.tabs.widget(list(self._makers).index(name))
            holder.layout().addWidget(page)  # type: ignore[union-attr]
            page.show()
        return self._pages[name]

    def build_ahead(self) -> bool:
        waiting = [name for name in self._makers if name not in self._pages]
        if waiting:
            self._page(waiting[0]).ensurePolished()
        return bool(waiting)

    def reveal(self, tab: str = "", **target: Any) -> None:
        page = self.tab(tab or next(iter(self._makers)))
        if target:
            page.catch_up()
            page.reveal(**target)

    def _turn(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
