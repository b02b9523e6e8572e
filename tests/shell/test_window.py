import gc
import os
import sqlite3
import subprocess
import sys
from itertools import product

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidgetItem
from shiboken6 import Shiboken

from nahgui import i18n
from nahgui.gui.shell.window import MainWindow
from nahgui.gui.theme import theme
from nahgui.gui.workspaces import WORKSPACES
from nahgui.project import Project, Task, TextDetails, alignment, corpus


@pytest.mark.parametrize(
    ("tile", "workspace"), [("Normalised edition", "variants"), ("Interlinear text", "morphology")]
)
def test_the_overview_leads_to_work_that_is_in_a_tab(user, primer, tile, workspace):
    user.open(primer)
    user.click(tile)
    user.settle()
    bench = user.window.workbench
    assert (bench.current, bench.tabs.tabText(bench.tabs.currentIndex())) == (workspace, tile)


@pytest.mark.parametrize(
    ("name", "title"), [("Publish", "Publish"), ("Read the guide (F1)", "Manual")]
)
def test_the_overview_opens_dialogs(user, primer, name, title):
    user.open(primer)
    user.click(name)
    user.settle()
    assert user.dialog.windowTitle() == title


def test_a_new_project_is_made_from_the_keyboard_and_listed_as_recent(user):
    user.press("Ctrl+N")
    user.type("Cantos de otoño")
    user.press("Return")
    assert (user.project.name, user.project.languages) == ("Cantos de otoño", ("nci", "es"))
    user.press("Ctrl+W")
    assert user.session is None
    user.press("Return")
    assert user.project.name == "Cantos de otoño"


def test_a_bad_name_keeps_the_dialog_open_and_says_why(user):
    user.press("Ctrl+N")
    user.type("a/b")
    user.press("Return")
    assert "without" in user.dialog.problem.text()


def test_the_primer_is_built_in_the_background(user):
    user.click("Open the primer")
    user.settle()
    assert len(corpus.texts(user.project)) == 2


def test_search_ignores_accents_and_highlights(user, primer):
    user.open(primer)
    user.press("Ctrl+Shift+F")
    user.type("MAIZ")
    user.press("Return")
    page = user.go("search")
    assert page.count.text() == "2 pairs"
    cell = page.results.rows.cell(0, 2)
    assert [cell.text[start:end] for start, end in cell.marks] == ["maíz"]


def test_history_shows_undoes_and_returns(user, primer, qtmodeltester):
    for title in ("<b>Uno</b>", "Dos"):
        corpus.add_text(primer, TextDetails(title), corpus.passages(primer, [("atl", "agua")]))
    page = user.open(primer, "history")
    qtmodeltester.check(page.steps.model())
    assert [page.steps.rows.cell(1, at).text for at in range(3)] == [
        "Add a text",
        "<b>Uno</b>",
        "tester",
    ]
    user.press("Ctrl+Z")
    assert user.message == "Undone: Add a text · Dos"
    assert page.steps.rows.cell(0, 0).text == "Add a text (undone)"
    user.press("Down", "Down", "R")
    user.settle()
    assert len(corpus.texts(user.project)) == 2
    user.press("Ctrl+Y", "Ctrl+Y")
    assert len(corpus.texts(user.project)) == 4


def test_the_palette_finds_and_runs_a_command(user, primer):
    user.open(primer)
    user.command("light dark")
    assert theme.dark


def test_long_vowels_and_the_saltillo_have_keys(user, primer):
    page = user.open(primer, "search")
    user.type("tla")
    user.press("F8")
    user.type("to")
    user.press("F7")
    user.type("lli")
    user.press("F7", "F7")
    assert page.field.text() == "tlaʼtōlli"


def test_a_project_open_elsewhere_gets_a_plain_message(user, primer):
    user.window.open_project(primer.folder)
    assert user.session is None
    assert user.dialog.windowTitle() == "The project cannot be opened"


def test_a_damaged_database_offers_its_backup_and_is_kept(user, primer):
    primer.close()
    primer.db.path.write_bytes(b"not a database" * 100)
    user.window.open_project(primer.folder)
    user.click("Restore the backup")
    assert corpus.count(user.project) == 32
    assert next(primer.folder.glob("damaged-*.sqlite")).read_bytes().startswith(b"not a")


def test_a_bug_shows_details_to_copy_and_work_goes_on(user, primer):
    user.open(primer)
    user.window.report(sqlite3.ProgrammingError("<a> a bug"))
    user.click("Copy the details")
    assert "ProgrammingError: <a> a bug" in QApplication.clipboard().text()
    user.click("Close")
    user.press("Ctrl+Z")
    assert corpus.count(user.project) == 0
    user.press("Ctrl+W")
    Project.open(primer.folder).close()


@pytest.mark.parametrize("event", ["paintEvent", "resizeEvent"])
def test_a_bug_in_a_method_that_qt_calls_is_no_crash(event):
    script = f"""
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from nahgui.gui.launch import prepare_window
from nahgui.gui.shell.messages import BugDialog
app = QApplication([])
window = prepare_window(app)
class Faulty(QWidget):
    def {event}(self, event):
        [][0]
window.show()
QTimer.singleShot(0, lambda: Faulty(window).show())
QTimer.singleShot(200, lambda: app.exit(0))
app.exec()
print(window.findChild(BugDialog).details.toPlainText())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "IndexError" in done.stdout, (done.returncode, done.stderr)


def test_a_bug_as_a_workspace_is_first_shown_is_no_crash(primer):
    primer.close()
    script = """
import gc, pathlib, sys
from nahgui.gui.launch import prepare_window
from PySide6.QtWidgets import QApplication
from nahgui.gui import session
from nahgui.gui.alignment.review import ReviewPage
from nahgui.gui.shell.messages import BugDialog
app = QApplication([])
window = prepare_window(app)
session.warm_up = bool
ReviewPage.refresh = lambda page, change: no_such_name
window.open_project(pathlib.Path(sys.argv[1]))
window.show()
for name in "texts", "alignment", "cleaning":
    window.session.go(name)
    app.processEvents()
    gc.collect()
print(window.findChild(BugDialog).details.toPlainText())
window.session.close()
"""
    command = [sys.executable, "-c", script, primer.folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "NameError" in done.stdout, (done.returncode, done.stderr)


def test_a_text_field_leaves_the_window_its_keys(user, primer):
    page = user.open(primer, "search")
    user.type("atl")
    user.press("Home", "Ctrl+K")
    assert (user.dialog.windowTitle(), page.field.text()) == ("Commands", "atl")
    user.press("Escape", "Ctrl+E")
    assert user.dialog.windowTitle() == "Export"


def test_the_foremost_job_is_cancelled_from_the_keyboard(user, primer):
    page = user.open(primer, "texts")
    jobs = [user.session.run(Task.of_query("Counting", corpus.count)) for _job in range(2)]
    user.press("Ctrl+Shift+J", "Tab", "Tab", "Return", "Escape")
    user.settle()
    assert [job.state for job in jobs] == ["cancelled", "done"]
    assert page.list.hasFocus()


def test_no_workspace_flashes_a_window_of_its_own(user, primer):
    user.open(primer)
    for name in WORKSPACES:
        page = user.go(name)
        for tab in range(page.tabs.count() if hasattr(page, "tabs") else 0):
            page.tabs.setCurrentIndex(tab)
        user.settle()
        assert QApplication.activeWindow() is user.window, name


def test_the_keys_stay_with_a_workspace_whose_button_goes_away(user, primer):
    page = user.open(primer, "history")
    user.press("Shift+Tab")
    user.window.focusWidget().hide()
    user.qtbot.waitUntil(page.steps.hasFocus)
    user.window.workbench.show_workspace("texts").list.setEnabled(False)
    user.settle()
    assert user.go("texts").isAncestorOf(user.window.focusWidget())


def test_the_window_starts_within_its_screen(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    assert window.size().boundedTo(window.screen().availableSize()) == window.size()


def test_closing_projects_leaves_no_wrapper_of_a_freed_object(user, primer):
    """PySide crashes, at random, when Qt puts a new object where such a wrapper points."""

    def layout_items():
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        return sum(type(one) is QWidgetItem for one in Shiboken.getAllValidWrappers())

    before = layout_items()
    for _round in range(3):
        user.open(primer)
        for name in WORKSPACES:
            user.go(name)
            user.press("Tab")
        user.press("Ctrl+W", "Tab")
        assert layout_items() <= before


def test_enter_on_cancel_cancels(user, primer):
    user.open(primer, "texts")
    user.press("Delete", "Tab")
    assert user.dialog.focusWidget().text() == "Cancel"
    user.press("Return")
    user.settle()
    assert (user.dialog, len(corpus.texts(user.project))) == (None, 2)


def test_one_enter_creates_a_project_from_a_language_box(user):
    user.press("Ctrl+N")
    user.dialog.languages[0].setFocus()
    user.press("Ctrl+A")
    user.type("ote")
    user.press("Return")
    assert user.project.languages == ("ote", "es")


def test_enter_confirms_in_bulk(user, primer):
    alignment.propose().run(primer)
    user.open(primer, "alignment")
    user.press("Ctrl+B")
    user.dialog.least.setValue(60)
    user.settle()
    user.press("Return")
    user.settle()
    assert corpus.texts(user.project)[0].confirmed > 0


def test_spanish_names_a_language_in_lower_case_within_a_sentence():
    i18n.set_language("es")
    assert i18n._("Not found in {language}.", language="Náhuatl") == "No se encontró en náhuatl."


def test_a_star_finds_every_longer_word_and_a_common_word_every_pair(user, project):
    endings = ["".join(letters) for letters in product("ptkmnlswx", repeat=3)]
    rows = [(f"in {'tlā' if n % 2 else 'Tla'}{end}", "algo") for n, end in enumerate(endings)]
    corpus.add_text(
        project, TextDetails("Many"), corpus.passages(project, [*rows, ("tlatl", "no")])
    )
    page = user.open(project, "search")
    for query, count in ("tla*", "730 pairs"), ("in tlā*", "729 pairs"), ("in zz*", "0 pairs"):
        user.session.go("search", query=query)
        user.settle()
        assert page.count.text() == count


def test_qts_classes_are_whole_before_any_thread_can_import():
    """Made on first use, as is PySide's default, they crash when two threads meet."""
    script = "import nahgui.gui, PySide6.QtWidgets as qt; assert 'QWizard' in vars(qt)"
    environment = {key: value for key, value in os.environ.items() if "PYSIDE" not in key}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
