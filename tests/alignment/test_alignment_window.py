from PySide6.QtCore import Qt

from nahgui.project import corpus
from nahgui.project.alignment import review


def statuses(user):
    return [bead.status for bead in corpus.beads(user.project)]


def at(user, page, bead_id):
    user.session.go("alignment", bead_id=bead_id)
    assert page.editor.key() == bead_id


def test_an_empty_project_offers_the_import(user, project, tmp_path):
    user.open(project, "alignment")
    (tmp_path / "pairs.tsv").write_text("kalli\tcasa\n", encoding="utf-8")
    user.choose(tmp_path / "pairs.tsv")
    user.click("Import…")
    assert user.dialog is not None


def test_review_from_the_keyboard(user, project, add, shown):
    ids = add(project, "a = A", "b = B", "c = C", "d = D", "e = E")
    page = user.open(project, "alignment").review
    at(user, page, ids[0])
    user.press("Return", "Return", "Ctrl+Z")
    assert page.editor.key() == ids[1]
    user.press("X", "M")
    assert statuses(user) == ["confirmed", "rejected", "edited", "proposed"]
    user.press("Right", "Ctrl+Down")
    assert shown(user.project)[2:] == ["c = C|D", "d|e = E"]
    user.press("Ctrl+Up", "S")
    assert shown(user.project)[2:] == ["c = C", "d = D", "e = E"]
    user.press("Shift+M")
    assert "Reopen it first" in user.message
    user.press("N")
    user.type("duda")
    user.press("Return")
    assert page.editor.bead().note == "duda"


def test_a_bead_taller_than_the_window_can_be_read_to_its_end(user, project, add):
    ids = add(project, "a = A", f"b = {'palabra ' * 300}fin", "c = C")
    page = user.open(project, "alignment").review
    at(user, page, ids[1])
    editor = page.editor

    def hidden():
        return editor.rowViewportPosition(1) + editor.rowHeight(1) - editor.viewport().height()

    assert hidden() > 0
    assert not editor.laid_out(1, 2).is_cut
    while hidden() > 0:
        user.press("PgDown")
        assert editor.key() == ids[1]
    user.press("Return")
    assert editor.key() == ids[2]
    assert 0 <= editor.rowViewportPosition(2) < editor.viewport().height()


def test_correct_split_and_join_a_sentence(user, project, add, shown):
    ids = add(project, "se ome = uno", "yei = tres")
    page = user.open(project, "alignment").review
    at(user, page, ids[0])
    user.press("E")
    user.type(" xmp")
    user.press("Escape", "E", "Down", "Left", "Left", "Left", "Shift+Return")
    assert shown(user.project) == ["se|ome = uno", "yei = tres"]
    user.press("E")
    user.type("tl")
    user.press("Return")
    assert page.account.text() == "As imported: ome"
    user.press("G")
    assert shown(user.project) == ["se|ometl yei = uno", "= tres"]
    assert "confirmed" not in statuses(user)


def test_pin_and_undo(user, project, slipped, shown):
    right, ids = slipped
    page = user.open(project, "alignment").review
    before = shown(user.project)
    at(user, page, ids[25])
    user.press("P", "Escape")
    assert page.editor.held is None
    at(user, page, ids[25])
    user.press("Left", "P", "Down", "P")
    assert shown(user.project) == right
    assert page.editor.bead().status == "confirmed"
    user.press("Ctrl+Z")
    assert shown(user.project) == before


def test_enter_in_the_search_field_confirms_nothing(user, project, add):
    ids = add(project, "se = uno", "ome = dos")
    page = user.open(project, "alignment").review
    user.press("Ctrl+F")
    user.type("dos")
    user.press("Return", "Return")
    user.settle()
    assert (page.editor.key(), statuses(user)) == (ids[1], ["proposed"] * 2)
    assert page.editor.hasFocus()
    user.press("Ctrl+H")
    user.type("ome")
    user.press("Tab")
    user.type("oome")
    user.settle()
    user.press("Return")
    assert corpus.bead(user.project, ids[1]).text(0) == "oome"


def test_align_read_the_worst_confirm_the_rest_and_audit(user, project, slipped, shown):
    page = user.open(project, "alignment").review
    user.press("Ctrl+R", "Return")
    user.settle()
    assert shown(user.project) == slipped[0]
    worst = review.worst_first(user.project)[:3]
    user.press("J", "K")
    page.texts.chosen.emit(None)
    user.press("Return", "Return")
    assert page.editor.key() == worst[2]
    user.press("Ctrl+B")
    user.dialog.least.setValue(50)
    user.settle()
    user.click("Confirm")
    user.settle()
    assert page.pane.meter.caption.text() == "60 of 60 reviewed"
    user.press("Ctrl+Shift+A", "Return")
    user.settle()
    user.press("Return", "X")
    assert page.audit.text().startswith("1 of 2 were wrong")
    assert page.audit.text().endswith("beads of the audit are left to read.")


def test_a_click_on_the_map_goes_there(user, project, slipped, qtbot):
    workspace = user.open(project, "alignment")
    view = workspace.tab("map").map
    qtbot.waitUntil(lambda: view.dots.size > 0, timeout=120_000)
    user.press("Z")
    assert view.zoom == 2
    user.press("Home")
    view.grab()
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.rect().bottomRight())
    assert workspace.review.isVisible()
    assert workspace.review.editor.key() == slipped[1][-1]
