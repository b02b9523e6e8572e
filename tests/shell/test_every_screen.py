"""What must hold on every screen, empty and full, in both languages.

A Qt warning fails any test (`qt_log_level_fail`), so showing a screen checks that too.
"""

import shutil
from collections import defaultdict

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QRadioButton,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTabWidget,
    QWidget,
)

from nahgui.gui.preferences import preferences
from nahgui.gui.shell.palette import available_commands
from nahgui.gui.shell.workbench import LEAST_ROOM, PAGE_MARGINS
from nahgui.gui.workspaces import UTILITIES, WORKSPACES
from nahgui.lexicon.entries import Entry, Sense
from nahgui.project import Project, alignment, cleaning, edition, morphology, samples, variants
from nahgui.project.experiments import data, rating, scoring
from nahgui.project.lexicon import dictionary, entries, word_classes
from nahgui.project.testsets import splits
from nahgui.testsets.plan import Plan

LAPTOP = QSize(1093, 542)  # A 1366×768 screen at 125%, less the task bar and a title bar.
TITLES = "In milli", "Nokal"  # The primer's. A user's own words may be cut short.
# What a Latin American keyboard has only behind AltGr or as a dead key.
AWKWARD = set("@\\^`~´¨¬")


@pytest.fixture(scope="module")
def proposed(tmp_path_factory):
    """The primer, with something to show in each workspace."""
    folder = tmp_path_factory.mktemp("screens") / "primer"
    with samples.create("primer", folder, "tester") as project:
        for task in (
            alignment.propose(),
            cleaning.propose(),
            variants.propose(),
            edition.propose(),
            morphology.propose(),
            dictionary.propose(),
            word_classes.propose(0),
            splits.drawing("First", Plan()),
        ):
            task.run(project)
        entries.add(project, [Entry("cal", (Sense({"es": "casa"}),)), Entry("a")])
        setup, output = data.choose(project), folder.parent / "output.txt"
        scoring.export_sources(project, setup, output)
        rating.draw(project, [scoring.adding_output(setup, output).run(project)])
    return folder


def screens(user, with_dialogs):
    """Show each workspace and tab with its dialogs, and those of the shell. Yield their names."""
    asked = set()
    for name in WORKSPACES | UTILITIES:
        page = user.go(name)
        tabs = page.findChild(QTabWidget)
        for tab in range(tabs.count() if tabs and tabs.isVisible() else 1):
            if tab:
                tabs.setCurrentIndex(tab)
                user.settle()
            yield f"{name} {tab + 1}"
            for command in available_commands(page) if with_dialogs else ():
                if command.text().endswith("…") and command.text() not in asked:
                    asked.add(command.text())
                    command.trigger()
                    user.settle()
                    if user.dialog:
                        yield command.text()
                        user.dialog.reject()
    user.go("overview")
    for keys in "Ctrl+E", "Ctrl+N", "Ctrl+K", "Ctrl+Shift+J":
        user.press(keys)
        user.settle()
        yield keys
        user.press("Escape")
    user.press("Ctrl+W")
    user.settle()
    yield "start"


def owner(widget):
    while widget.focusProxy():
        widget = widget.focusProxy()
    return widget


def controls(front):
    return {
        owner(widget)
        for widget in front.findChildren(QWidget)
        if widget.window() is front and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        if owner(widget).isVisible() and owner(widget).isEnabled()
    }


def spoken(widget):
    """A screen reader's name for it. On Linux, Qt gives a combo box's value instead."""
    if isinstance(widget, QComboBox | QTabBar):
        return widget.accessibleName() or widget.parent().accessibleName()
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def too_large(user, front):
    for widget in reversed([front, *front.findChildren(QWidget)]):
        if widget.isVisible() and widget.layout():  # Qt passes sizes up only one parent a turn.
            widget.layout().activate()
    room, inside = LAPTOP, front
    if front is user.window and user.session:
        bench = front.workbench
        room, inside = LEAST_ROOM.shrunkBy(PAGE_MARGINS), bench.show_workspace(bench.current)
    least = inside.layout().totalMinimumSize()
    if least.width() > room.width() or least.height() > room.height():
        yield f"needs {least.width()}×{least.height()}"


def room_for_words(widget):
    """Each text that a control may show, the width that it has for it, and the width needed."""
    if isinstance(widget, QComboBox):
        widget.initStyleOption(option := QStyleOptionComboBox())
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = widget.style().subControlRect(*parts, widget).width()
        for text in map(widget.itemText, range(widget.count())):
            yield text, room, widget.fontMetrics().boundingRect(text).width()
    elif isinstance(widget, QHeaderView):
        for at in filter(widget.sectionSize, range(widget.count())):
            if text := widget.model().headerData(at, widget.orientation()):
                yield text, widget.sectionSize(at), widget.sectionSizeFromContents(at).width()
    elif isinstance(widget, QAbstractButton) or (type(widget) is QLabel and not widget.wordWrap()):
        yield widget.text(), widget.width(), widget.sizeHint().width()


def clipped(user, front):
    for widget in front.findChildren(QWidget):
        if widget.isVisible() and widget.window() is front:
            for text, room, need in room_for_words(widget):
                if text and room < need and not text.startswith(TITLES):
                    yield f"“{text}” has {room} of its {need} pixels, in a {type(widget).__name__}"


def nameless(user, front):
    for control in controls(front):
        if not spoken(control):
            yield f"a {type(control).__name__} in {type(control.parent()).__name__} has no name"


def out_of_reach(user, front):
    wanted, reached = controls(front), set()
    front.setUpdatesEnabled(False)  # Painting after each key would double the test's time.
    for _step in range(len(wanted) + 1):
        user.press("Tab")
        reached.add(front.focusWidget())
    front.setUpdatesEnabled(True)
    for control in wanted - reached:
        if not isinstance(control, QRadioButton):  # Arrows move within their group.
            yield f"Tab never reaches the {type(control).__name__} “{spoken(control)}”"


def bad_keys(user, front):
    users = defaultdict(list)
    for action in available_commands(front):
        for keys in filter(None, (keys.toString() for keys in action.shortcuts())):
            users[keys].append(action)
    for keys, actions in users.items():
        if keys[-1] in AWKWARD or "Ctrl+Alt" in keys:  # Windows takes Ctrl+Alt for AltGr.
            yield f"{keys} is hard to type"
        # Commands that need the focus clash only within one widget.
        local = Qt.ShortcutContext.WidgetShortcut
        scopes = [a.parent() if a.shortcutContext() == local else None for a in actions]
        if len(scopes) > 1 and (None in scopes or len(set(scopes)) < len(scopes)):
            yield f"{keys} is the key of {[action.text() for action in actions]}"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("full", [False, True], ids=["empty", "full"])
def test_every_screen(request, project, tmp_path, qtmodeltester, language, full):
    preferences().setValue("language", language)
    user = request.getfixturevalue("user")
    if full:
        project = Project.open(shutil.copytree(request.getfixturevalue("proposed"), tmp_path / "p"))
    user.window.resize(LAPTOP)
    user.open(project)
    faults = []
    for screen in screens(user, with_dialogs=full and language == "es"):
        front = user.dialog or user.window
        for check in too_large, clipped, nameless, out_of_reach, bad_keys:
            faults += [f"{screen}: {fault}" for fault in check(user, front)]
        for view in front.findChildren(QAbstractItemView):
            if view.isVisible():
                qtmodeltester.check(view.model())
    assert not faults, "\n".join(faults)


def test_every_command_can_be_undone_and_redone_where_it_was_given(user, proposed, tmp_path):
    """A bug in a slot fails the test, and so does a job that crashes."""
    user.open(Project.open(shutil.copytree(proposed, tmp_path / "p")))
    bench, history, undone = user.window.workbench, user.project.history, []
    user.monkeypatch.setattr(user.session, "run", lambda *task, **options: None)
    for screen in screens(user, with_dialogs=False):
        if not screen[-1].isdigit():
            break
        name, tabs = bench.current, bench.tabs
        tab = tabs and tabs.currentIndex()
        for command in available_commands(user.go(name)):
            before = history.to_undo()
            command.trigger()
            user.settle()
            while user.dialog:
                user.dialog.reject()
            if (step := history.to_undo()) != before:
                for swap in bench.undo, bench.redo, bench.undo:
                    swap.trigger()
                undone.append(step.label)
                assert history.to_undo() == before, command.text()
            user.go(name)
            if tabs:
                tabs.setCurrentIndex(tab)
    assert len(set(undone)) > 20, undone
