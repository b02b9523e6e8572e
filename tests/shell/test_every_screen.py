"""What must hold on every screen, empty and full, in both languages.

A Qt warning fails any test (`qt_log_level_fail`), so showing a screen checks that too.
"""

import shutil
from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QRadioButton, QTabBar, QWidget

from nahgui.gui.page import TabbedPage
from nahgui.gui.preferences import preferences
from nahgui.gui.shell.palette import available_commands
from nahgui.gui.workspaces import UTILITIES, WORKSPACES
from nahgui.project import Project, alignment, cleaning, morphology, samples, variants
from nahgui.project.lexicon import dictionary, word_classes
from nahgui.project.testsets import splits
from nahgui.testsets.plan import Plan

LAPTOP = 1366, 728  # A 1366×768 screen, less its task bar.
# What a Latin American keyboard has only behind AltGr or as a dead key.
AWKWARD = set("@\\^`~´¨¬")


@pytest.fixture(scope="module")
def proposed(tmp_path_factory):
    """The primer, with something to show in each workspace."""
    folder = tmp_path_factory.mktemp("screens") / "primer"
    with samples.create("primer", folder, "tester") as project:
        for task in (
            alignment.aligning(),
            cleaning.scanning(),
            variants.find(),
            morphology.training_task(),
            dictionary.extract(),
            word_classes.find_classes(0),
            splits.drawing("First", Plan()),
        ):
            task.run(project)
    return folder


def screens(user):
    """Show each workspace and tab, and the dialogs of the shell, and yield their names."""
    for name in WORKSPACES | UTILITIES:
        page = user.go(name)
        for tab in range(page.tabs.count() if isinstance(page, TabbedPage) else 1):
            if tab:
                page.tabs.setCurrentIndex(tab)
                user.settle()
            yield f"{name} {tab + 1}"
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
    least = front.layout().totalMinimumSize()
    if least.width() > LAPTOP[0] or least.height() > LAPTOP[1]:
        yield f"needs {least.width()}×{least.height()}"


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
    user.open(project)
    faults = []
    for screen in screens(user):
        front = user.dialog or user.window
        for check in too_large, nameless, out_of_reach, bad_keys:
            faults += [f"{screen}: {fault}" for fault in check(user, front)]
        for view in front.findChildren(QAbstractItemView):
            if view.isVisible():
                qtmodeltester.check(view.model())
    assert not faults, "\n".join(faults)
